"""Replays each page's `console` blocks in an empty folder, with the files that the page shows."""

import re

import pytest

from harness import KERNEL, MAIN, REPOSITORY, WITHOUT_TOOLKIT, cuweld, run, write_files

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]
SAMPLE_PAGES = sorted(REPOSITORY.glob("samples/*/README.md"))


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```console" in page.read_text()], ids=lambda page: page.name
)
def test_commands_print_what_the_page_shows(tmp_path, page):
    text = page.read_text()
    write_files(tmp_path, dict(re.findall(r"(?s)`([^`\n]+)`:\n\n```\w*\n(.*?)```", text)))
    for block in re.findall(r"(?s)```console\n(.*?)```", text):
        for command, shown in re.findall(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block):
            printed = run("bash", "-c", command, cwd=tmp_path, status=None, **WITHOUT_TOOLKIT)
            assert printed.returncode == ("error" in shown), printed.text
            for line in shown.splitlines():
                assert line.removesuffix("...") in printed.text


def test_the_readmes_cmake_project_runs(tmp_path):
    (lists,) = re.findall(r"(?s)```cmake\n(.*?)```", (REPOSITORY / "README.md").read_text())
    write_files(tmp_path, {"CMakeLists.txt": lists, "main.c": MAIN, "kernel.cu": KERNEL})
    assert "answer 42" in cuweld("run", "--on", "cpu", cwd=tmp_path, **WITHOUT_TOOLKIT).stdout


def anchors_in(page):
    """GitHub makes an anchor of a heading's words, in lower case and joined by hyphens."""
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(
    "page", PAGES + SAMPLE_PAGES, ids=lambda page: page.relative_to(REPOSITORY).as_posix()
)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            assert anchor in anchors_in(target)
