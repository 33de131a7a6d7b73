"""A book's own prompts: how they are listed, overridden, sandboxed and checked."""

import pytest

from core.llm.book_prompts import BookPrompts, PromptError
from core.story.habits import Habits
from core.story.plan import Bible, SceneCard
from prompts import sources
from tests.support.harbour import BROTHER, ONLY_CHILD, imported, with_slips
from tests.support.proofreader import Proofreader, is_test, readings

CARD = SceneCard(id="s1", viewpoint="苏棠", beats=("She rows.", "她上岸。"), target_length=300)
SCENE = {"context": "So far.", "card": CARD, "chapter": 2, "scene": 1, "scenes": 3, "ends_book": False}
SCENE["habits"] = Habits(("a symphony of",), ("It rained.",), ("She left.",))


def book(text, name="scene/draft"):
    return BookPrompts(((name, text),)).sharing(language="English", unit="words", small=False)


@pytest.mark.slow
def test_a_copy_of_every_prompt_passes_the_checks():
    assert BookPrompts(tuple(sources().items())).problems() == []


def test_every_prompt_says_what_it_is_for():
    assert [name for name, text in sources().items() if not text.startswith("{# ")] == []


def test_a_part_is_overridden_wherever_it_is_included_and_for_that_book_alone():
    own, other = book("POV {{ card.viewpoint }}\n", "scene/_card"), book("{{ context }}", "scene/_card")

    assert own.render("scene/draft", **SCENE).startswith("POV 苏棠")
    assert other.render("scene/draft", **SCENE).startswith("So far.")
    assert own.fingerprint("scene/draft") != other.fingerprint("scene/draft")
    assert own.fingerprint("continuity/read") == ""


def test_ordinary_jinja_works():
    text = (
        "{% set ns = namespace(n=0) %}{% macro loud(x) %}{{ x.upper() }}{{ caller() if caller }}{% endmacro %}"
        "{% for beat in card.beats if beat %}{% set ns.n = ns.n + 1 %}{{ '%02d' | format(loop.index) }}{% endfor %}"
        "{% call loud('a') %}b{% endcall %}{% filter upper %}c{% endfilter %}{% set d | trim %} d {% endset %}{{ d }}"
        "{{ ns.n }}{{ '-' * chapter }}{{ context[:2] }}{{ card.beats | map('length') | join('+') }}"
        "{% for line in context.splitlines() %}{% for word in line.split() %}{% endfor %}{% endfor %}"
        "{% for n in range(scenes) %}{{ n }}{% endfor %}{{ context | replace('far', 'near') | indent(2) }}"
    )

    assert book(text).problems() == []
    assert book(text).render("scene/draft", **SCENE) == "0102AbCd2--So9+4012So near."


@pytest.mark.parametrize(
    "line",
    [
        "{% if %}",
        "{{ contxt }}",
        "{{ card.viewpiont }}",
        "{{ context | shout }}",
        "{{ 'Chapter ' + chapter }}",
        "{{ card.message }}",
        "{{ card.beats.upper() }}",
        "{% for beat in card.target_length %}{% endfor %}",
        "{{ context | join(by=1) }}",
        "{% if chapter == 7 and not small %}{{ 1 / 0 }}{% endif %}",
        "{{ chapter / 0 }}",
        "{{ context * 100000 }}",
        "{% for a in context %}{% for b in context %}{% endfor %}{% endfor %}",
        "{{ card.__class__ }}",
        "{{ ''['__class__'] }}",
        "{{ '{:>999999999}'['format'](1) }}",
        "{% include '../../saga.toml' %}",
        "{% include context %}",
        "{% include 'scene/draft.j2' %}",
        "{% extends 'scene/resize.j2' %}",
        "{% for n in range(10 ** 9) %}{% endfor %}",
        "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}",
        "{% for a in range(9999) %}{{ 'word ' * 9 }}{% endfor %}",
        "{{ context * 10 ** 10 }}",
        "{{ [[1] * 9999] * 9999 }}",
        "{{ 9 ** (9 ** 9) }}",
        "<<<<<<< HEAD\nBe brief.\n=======\nBe kind.\n>>>>>>> laptop",
        "{{ context | center(10 ** 10) }}",
        "{{ context | indent(10 ** 10) }}",
        "{{ '%9999999999s' % 'x' }}",
        "{{ '%*s' | format(10 ** 10, 'x') }}",
        "{{ 1.5 | round(10 ** 10, 'ceil') }}",
        "{{ ('x' * 99999) | replace('x', 'y' * 99999) }}",
        "{{ ('x' * 99999).join('y' * 99999) }}",
        "{% set s = namespace(t='x') %}{% for n in range(99) %}{% set s.t = s.t ~ s.t %}{% endfor %}",
        "{% set s = namespace(t=[]) %}{% for n in range(99) %}{% set s.t = [s.t, s.t] %}{% endfor %}",
        "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
    ],
)
def test_a_broken_or_runaway_prompt_is_found_with_its_line_before_it_is_used(line):
    (problem,) = book(f"Write.\n\n{line}\n").problems()

    assert str(problem).startswith("story/prompts/scene/draft.j2, line 3: ")


@pytest.mark.parametrize("field", ["voice_sample", "model_dump", "model_config", "__dict__"])
def test_an_object_shows_only_the_fields_that_sagas_own_prompts_read(field):
    prompts = book(f"{{{{ bible['{field}'] }}}}", "planning/acts")

    with pytest.raises(PromptError, match="line 1: there is no field"):
        prompts.render("planning/acts", bible=Bible(voice_sample="Private."))


@pytest.mark.slow
def test_an_override_is_told_and_used_and_a_reset_keeps_its_text(server, tmp_path):
    book = imported(tmp_path)
    book.ok("check", 1, "--deep")
    file = book.root / "story/prompts/continuity/_quoting.j2"
    assert book.json("prompts", "edit", "_quoting")["path"] == str(file.resolve())
    file.write_text("引用要短。Write in {{ language }}.\n", encoding="utf-8")
    book.ok("prompts", "edit", "continuity/_quoting")

    result = book.ok("check", 1, "--deep")

    assert "prompts of its own" in result.err and len(readings(server)) == 2
    assert "引用要短。Write in English." in str(server.requests[-1].body)
    assert [each["name"] for each in book.json("prompts")["prompts"] if each["overridden"]] == ["continuity/_quoting"]
    book.ok("verify")
    kept = book.json("prompts", "reset", "continuity/_quoting")["kept"]
    assert "引用要短" in (book.root / kept).read_text(encoding="utf-8")
    assert "prompts of its own" not in book.ok("check", 1, "--deep").err and len(readings(server)) == 2


def test_a_model_is_tested_again_under_a_changed_prompt(server, tmp_path):
    book = imported(tmp_path, with_slips(BROTHER))
    Proofreader(server, (BROTHER, ONLY_CHILD))
    book.run("check", 3, "--deep")
    book.ok("prompts", "edit", "continuity/read_system")
    with (book.root / "story/prompts/continuity/read_system.j2").open("a") as file:
        file.write("Be strict.\n")
    book.run("doctor")

    assert sum(is_test(each) for each in server.requests) == 2


def test_a_broken_override_stops_a_run_before_any_call(server, tmp_path):
    book = imported(tmp_path)
    book.ok("prompts", "edit", "scene/revise")
    (book.root / "story/prompts/scene/revise.j2").write_text("Mend.\n{{ txet }}\n")

    for command in (("check", "--deep"), ("prompts",)):
        result = book.run(*command)
        assert result.code == 2 and "story/prompts/scene/revise.j2, line 2" in result.err
    assert server.requests == []
    assert "scene/draft" in book.run("prompts", "edit", "scene/darft").err
