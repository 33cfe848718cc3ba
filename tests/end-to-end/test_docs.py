"""Replays each page's `console` blocks in an empty folder, with the files that the page shows."""

import re

import pytest

from harness import REPOSITORY, WITHOUT_TOOLKIT, run, write_files

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]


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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []
