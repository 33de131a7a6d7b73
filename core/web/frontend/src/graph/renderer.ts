import type { Graph } from "../api/types";
import { type Camera, fitted, type Point, panned, zoomed } from "./camera";
import { layOutGraph } from "./layout";
import { paintGraph } from "./paint";
import { type Palette, readPalette } from "./palette";
import { circleAt, lineAt, type Shapes, shapesOf } from "./shapes";
import type { Arrangement } from "./view";

/** Keeps a canvas painted with a graph, and moves its camera and its nodes. */
export class GraphRenderer {
  private graph: Graph = { nodes: [], edges: [] };
  private shapes: Shapes = { circles: [], lines: [] };
  private palette: Palette;
  private chosen: string | null = null;
  private work: Promise<void> = Promise.resolve();
  private latest?: Graph;
  private frame = 0;
  private readonly resizes = new ResizeObserver(() => this.repaint());

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly arrangement: Arrangement,
  ) {
    this.palette = readPalette(canvas);
    this.resizes.observe(canvas);
  }

  /** Draws `shown`, with each node where it stands in `whole`. Of several asked for at once, only the last is drawn. */
  show(whole: Graph, shown: Graph): Promise<void> {
    this.latest = shown;
    this.work = this.work.then(async () => {
      for (const graph of [whole, shown]) if (shown === this.latest) await layOutGraph(graph, this.arrangement.places);
      if (shown !== this.latest) return;
      this.graph = shown;
      this.look(this.arrangement.camera ?? this.fitting());
    });
    return this.work;
  }

  choose(id: string | null) {
    this.chosen = id;
    this.repaint();
  }

  restyle() {
    this.palette = readPalette(this.canvas);
    this.repaint();
  }

  fit = () => this.look(this.fitting());

  pan = (by: Point) => this.look(panned(this.camera, by));

  /** Zooms about a point of the canvas, or about its middle. */
  zoom(factor: number, at?: Point) {
    const { width, height } = this.size;
    this.look(zoomed(this.camera, factor, at ? { x: at.x - width / 2, y: at.y - height / 2 } : { x: 0, y: 0 }));
  }

  centre(id: string) {
    const place = this.arrangement.places.get(id);
    if (place) this.look({ ...place, zoom: Math.max(this.camera.zoom, 0.9) });
  }

  /** Moves a node by so many pixels. */
  move(id: string, by: Point) {
    const [place, { zoom }] = [this.arrangement.places.get(id), this.camera];
    if (place) this.arrangement.places.set(id, { x: place.x + by.x / zoom, y: place.y + by.y / zoom });
    this.repaint();
  }

  circleAt = (point: Point) => circleAt(this.shapes, point);

  /** Gives the id of the node or edge at a point of the canvas. */
  idAt = (point: Point) => this.circleAt(point)?.node.id ?? lineAt(this.shapes, point)?.edge.id ?? null;

  destroy() {
    this.latest = undefined;
    this.resizes.disconnect();
    cancelAnimationFrame(this.frame);
  }

  private get size() {
    return { width: this.canvas.clientWidth, height: this.canvas.clientHeight };
  }

  private get camera() {
    return this.arrangement.camera ?? this.fitting();
  }

  private fitting() {
    const points = this.graph.nodes.flatMap(({ id }) => this.arrangement.places.get(id) ?? []);
    return fitted(points, this.size);
  }

  private look(camera: Camera) {
    if (this.graph.nodes.length) this.arrangement.camera = camera;
    this.repaint();
  }

  private repaint() {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      const { canvas, size, camera, palette, chosen } = this;
      [canvas.width, canvas.height] = [size.width * devicePixelRatio, size.height * devicePixelRatio];
      const context = canvas.getContext("2d");
      if (!context) return;
      context.scale(devicePixelRatio, devicePixelRatio);
      this.shapes = shapesOf(this.graph, this.arrangement.places, camera, size);
      paintGraph(context, this.shapes, { size, zoom: camera.zoom, palette, chosen });
    });
  }
}
