import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { revealPassage } from "../findings/locations";
import { Button } from "../ui/Button";
import { classNames, counted } from "../ui/format";
import { followsLongGap, GAPS, isJump, movesOf, type Scene, sceneName } from "./wording";

const [TOP, BOTTOM, UNKNOWN_LANE, HEIGHT] = [14, 200, 226, 262];
const AXIS = {
  Latest: TOP,
  "Story time": (TOP + BOTTOM) / 2,
  Earliest: BOTTOM,
  Unknown: UNKNOWN_LANE,
  Chapter: HEIGHT - 10,
};
const SIDE = 18;
/** The room that a scene needs to be clicked with ease. */
const WIDE_STEP = 12;
const LABEL_WIDTH = 38;

/** Draws each scene across in the order told, and upwards in the order in which it happens. A click opens it. */
export function TimelineChart({ scenes }: { scenes: Scene[] }) {
  const frame = useRef<HTMLDivElement>(null);
  const room = useSignal(800);
  const isSpread = useSignal(false);
  const pointed = useSignal<Scene | null>(null);
  useLayoutEffect(() => {
    const resizes = new ResizeObserver(() => (room.value = frame.current?.clientWidth ?? 0));
    resizes.observe(frame.current as HTMLElement);
    return () => resizes.disconnect();
  }, []);
  const fitting = (room.value - 2 * SIDE) / scenes.length;
  const step = Math.max(fitting, isSpread.value ? WIDE_STEP : 0.01);
  const plot = useMemo(
    () => <Plot scenes={scenes} step={step} onPoint={(scene) => (pointed.value = scene)} />,
    [scenes, step],
  );
  const scene = pointed.value;
  return (
    <figure class="timeline-chart card">
      <div class="story-axis" aria-hidden="true">
        {Object.entries(AXIS).map(([label, top]) => (
          <span key={label} style={{ top: `${top}px` }}>
            {label}
          </span>
        ))}
      </div>
      <div
        ref={frame}
        class="plot"
        role="img"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the keyboard must be able to
        tabIndex={0}
        aria-label={`A chart of ${counted(scenes.length, "scene")}. The table below says the same.`}
      >
        {plot}
      </div>
      <figcaption class="muted bar">
        <span>
          {" "}
          {scene
            ? [sceneName(scene), scene.when, ...movesOf(scene), scene.about].filter(Boolean).join(" · ")
            : "● A scene  ◆ A flashback  ○ Not placed  ┄ The telling leaps in time.  Click a point to open its scene."}
        </span>
        {fitting < WIDE_STEP && (
          <Button kind="quiet" onClick={() => (isSpread.value = !isSpread.value)}>
            {isSpread.value ? "Fit to the page" : "Spread out"}
          </Button>
        )}
      </figcaption>
    </figure>
  );
}

function Plot({ scenes, step, onPoint }: { scenes: Scene[]; step: number; onPoint: (scene: Scene | null) => void }) {
  const width = Math.floor(2 * SIDE + step * scenes.length);
  const heights = heightsByRank(scenes);
  const points = scenes.map((scene, index) => ({
    scene,
    x: SIDE + step * (index + 0.5),
    y: heights.get(scene.rank ?? 0) ?? UNKNOWN_LANE,
  }));
  const placed = points.filter(({ scene }) => scene.rank !== null);
  const isLeap = (scene: Scene) => isJump(scene) || (scene.step !== "next" && scene.step !== "same_time");
  const path = (leaps: boolean) =>
    placed
      .map(({ scene, x, y }, index) => {
        const from = placed[index - 1];
        return from && isLeap(scene) === leaps ? `M${from.x} ${from.y}L${x} ${y}` : "";
      })
      .join("");
  const radius = Math.max(1.5, Math.min(5.5, step / 2 - 0.5));
  const openings = spaced(
    points.filter(({ scene }) => scene.passage.scene === 1),
    LABEL_WIDTH,
  );
  const labelled = spaced(
    placed.filter(({ scene }) => labelOf(scene)),
    3 * LABEL_WIDTH,
  );
  return (
    <svg width={width} height={HEIGHT} aria-hidden="true" onPointerLeave={() => onPoint(null)}>
      <rect class="unknown-lane" y={UNKNOWN_LANE - 12} width={width} height={24} />
      {openings.map(({ scene, x }) => (
        <g key={scene.id}>
          <path class="chapter-rule" d={`M${x - step / 2} 0V${HEIGHT - 4}`} />
          <text x={x - step / 2 + 4} y={HEIGHT - 6}>
            {scene.passage.chapter}
          </text>
        </g>
      ))}
      <path class="telling" d={path(false)} />
      <path class="telling leap" d={path(true)} />
      {labelled.map(({ scene, x, y }) => (
        <text
          key={scene.id}
          class="note"
          x={x > 130 ? x - 10 : x + 10}
          y={y + (isJump(scene) ? -3 : 12)}
          text-anchor={x > 130 ? "end" : "start"}
        >
          {labelOf(scene)}
        </text>
      ))}
      {points.map(({ scene, x, y }) => (
        // biome-ignore lint/a11y/noStaticElementInteractions: the table has the same link for the keyboard
        <g
          key={scene.id}
          class={classNames("point", scene.flashback && "flashback", scene.rank === null && "unplaced")}
          transform={`translate(${x} ${y})`}
          onPointerEnter={() => onPoint(scene)}
          onClick={() => revealPassage(scene.passage)}
        >
          <rect x={-Math.min(step / 2, 12)} y={-12} width={Math.min(step, 24)} height={24} />
          {scene.flashback ? <path d={diamond(Math.max(5, radius * 1.3))} /> : <circle r={radius} />}
        </g>
      ))}
    </svg>
  );
}

/** Says how far a jump goes, or when a flashback is set if that takes few words. */
const labelOf = (scene: Scene) =>
  isJump(scene) ? GAPS[scene.gap].toLowerCase() : scene.step === "back" && scene.when.length < 22 ? scene.when : "";

const diamond = (radius: number) => `M0 ${-radius}L${radius} 0L0 ${radius}L${-radius} 0z`;

/** Spreads the ranks from the bottom to the top, with more room before a jump. It shows order, and not duration. */
function heightsByRank(scenes: Scene[]) {
  const jumps = new Set(scenes.filter(followsLongGap).map(({ rank }) => rank));
  const last = Math.max(0, ...scenes.map(({ rank }) => rank ?? 0));
  const extra = Math.min(Math.max(2, last / 15), last / (jumps.size || 1));
  const levels = [0];
  for (let rank = 2; rank <= last; rank++) levels.push((levels.at(-1) ?? 0) + 1 + (jumps.has(rank) ? extra : 0));
  return new Map(levels.map((level, index) => [index + 1, BOTTOM - ((BOTTOM - TOP) * level) / (levels.at(-1) || 1)]));
}

/** Keeps those points that leave room for a label each. */
function spaced<T extends { x: number }>(points: T[], room: number) {
  const kept: T[] = [];
  for (const point of points) if (point.x - (kept.at(-1)?.x ?? -room) >= room) kept.push(point);
  return kept;
}
