"""Checks a page against WCAG 2.2 AA, with IBM's Equal Access engine, and that it fits its window."""

from functools import cache

from core.web.bundle import FRONTEND, install

_CHECK = """async () => {
    if (!window.checker) {
        window.checker = new ace.Checker();
        const rules = [{ id: "text_contrast_sufficient", level: "VIOLATION", toolkitLevel: "1" }];
        checker.addGuideline({ id: "contrast", checkpoints: [{ num: "1.4.3", rules }] });
    }
    const found = new Set();
    const root = document.documentElement;
    const scheme = root.style.colorScheme;
    for (const animation of document.getAnimations()) {
        if (animation.effect.getComputedTiming().endTime !== Infinity) animation.finish();
    }
    for (const theme of ["light", "dark"]) {
        root.style.colorScheme = theme;
        getComputedStyle(root).color;
        for (const animation of document.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
        const report = await checker.check(document, [theme === "light" ? "WCAG_2_2" : "contrast"]);
        for (const { value: [level, outcome], ruleId, message, snippet } of report.results) {
            if (level === "VIOLATION" && outcome === "FAIL") found.add(`${ruleId}: ${message} ${snippet}`);
        }
    }
    root.style.colorScheme = scheme;
    if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight) found.add("The page overflows");
    const scrollsAcross = (each) => each && (/auto|scroll/.test(getComputedStyle(each).overflowX)
        && each.scrollWidth > each.clientWidth && each.matches("[data-scrolls], [data-scrolls] *")
        || scrollsAcross(each.parentElement));
    for (const control of document.querySelectorAll("button, a[href], input, select, textarea, dialog")) {
        const { left, right, width } = control.getBoundingClientRect();
        if (width > 1 && (left < -1 || right > innerWidth + 1) && !scrollsAcross(control)) {
            found.add(`Out of sight: ${control.outerHTML.slice(0, 120)}`);
        }
    }
    return [...found];
}"""


@cache
def _engine():
    install(FRONTEND, tools=True)
    return (FRONTEND / "node_modules/accessibility-checker-engine/ace.js").read_text()


def assert_accessible(page):
    """Checks the page as it stands, in both themes, which differ only in colour.

    Only what has `data-scrolls` may scroll sideways.
    """
    if not page.evaluate("'ace' in window"):
        page.evaluate(f"() => {{ {_engine()}\n; window.ace = ace; }}")
    problems = page.evaluate(_CHECK)
    assert not problems, "\n".join(problems)
