import shutil

import pytest
import tomllib

from harness import cuweld, run, write_files

SETTINGS = 'extends = "c"\n[variables]\nlab = { description = "Who owns it" }\nci = "no"\n'


def render(tmp_path, files, *flags, **options):
    write_files(tmp_path / "team", {"template.toml": SETTINGS} | files)
    return cuweld("new", "demo", "--template", "team", *flags, cwd=tmp_path, **options)


def test_a_template_extends_a_kind_and_its_changes_survive_update(tmp_path):
    lab = 'a "b" ${c};\\ {{ d }}'
    files = {
        "files/README.md.j2": '{% extends "c/files/README.md.j2" %}{% block summary %}{% include "parts/x.j2" %}{% endblock %}',
        "parts/x.j2": "By {{ lab }}.\n",
        "files/say.cmake.j2": "message({{ lab | cmake_string }})",
        "files/.gitignore.j2": '{% include "base/files/.gitignore.j2" %}/data/\n',
        "files/{% if ci == 'yes' %}ci.txt{% endif %}": "",
    }
    write_files(tmp_path / "team", {"files/logo.bin": ""})
    (tmp_path / "team/files/logo.bin").write_bytes(b"\xff\0{{")
    render(tmp_path, files, "--set", f"lab={lab}")
    demo = tmp_path / "demo"
    assert f"By {lab}." in (demo / "README.md").read_text()
    assert run("cmake", "-P", demo / "say.cmake").stderr == lab + "\n"
    assert (demo / "logo.bin").read_bytes() == b"\xff\0{{"
    assert (demo / "src/saxpy.cu").exists()
    assert not (demo / "ci.txt").exists()
    assert tomllib.loads((demo / "cuweld.toml").read_text())["variables"] == {
        "lab": lab,
        "ci": "no",
    }
    cuweld("update", demo)
    assert "/data/" in (demo / ".gitignore").read_text()


@pytest.mark.parametrize(
    ("files", "setting", "message"),
    [
        ({}, "ci=yes", "--set lab=VALUE"),
        ({}, "lba=x", "its variables are ci, lab"),
        ({"files/a.j2": "a\n{{ nothing }}"}, "lab=x", "team/files/a.j2:2: 'nothing' is undefined"),
        (
            {"files/a.j2": '{% include "../../etc/passwd" %}'},
            "lab=x",
            "there is no template called",
        ),
        ({"files/a.j2": "{{ cycler.__init__.__globals__.os }}"}, "lab=x", "unsafe"),
        (
            {
                "files/a.j2": '{% extends "base/files/README.md.j2" %}\n{% block sumary %}{% endblock %}'
            },
            "lab=x",
            "a.j2:2: the parent template has no block",
        ),
        ({"files/{{lab}}": ""}, "lab=../out", "may not do"),
        ({"files/{{lab}}": ""}, "lab=/tmp/out", "may not do"),
        ({"template.toml": '\nextends = "c"\nextend = 1'}, "lab=x", "template.toml:2: "),
    ],
)
def test_mistakes_write_nothing(tmp_path, files, setting, message):
    assert message in render(tmp_path, files, "--set", setting, status=2).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["team"]


def test_a_symlink_out_of_the_template_is_refused(tmp_path):
    write_files(tmp_path, {"private": "", "team/files/a": ""})
    (tmp_path / "team/files/b").symlink_to("../../private")
    assert (
        "not a file inside the template" in render(tmp_path, {}, "--set", "lab=x", status=2).stderr
    )


def test_a_template_says_where_its_kernels_go(tmp_path):
    settings = """
        extends = "base"
        demonstration = ["gpu/demo.cu"]
        [variables]
        group = "ocean"
        [kernel]
        target = "{name}_gpu"
        api = "c++"
        include_folder = "api"
        header_prefix = "{group}/"
    """
    lists = "add_library({{ name }}_gpu gpu/a.cpp{{ '' if bare else ' gpu/demo.cu' }})\nadd_library(other b.cpp)"
    files = {"template.toml": settings, "files/CMakeLists.txt.j2": lists, "files/gpu/demo.cu": ""}
    render(tmp_path, files, "--set", "group=ice", "--bare")
    shutil.rmtree(tmp_path / "team")
    cuweld("update", tmp_path / "demo")
    cuweld("add", "kernel", "melt(float x[n], int n)", cwd=tmp_path / "demo")
    assert "demo_gpu gpu/a.cpp gpu/melt.cu)" in (tmp_path / "demo/CMakeLists.txt").read_text()
    assert (
        "target_include_directories(demo_gpu PUBLIC api)"
        in (tmp_path / "demo/CMakeLists.txt").read_text()
    )
    assert "namespace demo" in (tmp_path / "demo/api/ice/melt.hpp").read_text()
    assert not (tmp_path / "demo/gpu/demo.cu").exists()


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"template.toml": '[kernel]\ntarge = "a"'}, "template.toml:2: 'targe' is none of"),
        ({"template.toml": '[kernel]\nsources = "../a"'}, "a plain path inside the project"),
        ({"template.toml": '[kernel]\ntarget = "{who}"'}, "comes out as '{who}'"),
        (
            {"template.toml": 'extends = "c"', "files/CMakeLists.txt": "src/saxpy.cu"},
            "cannot be bare",
        ),
    ],
)
def test_a_template_that_cannot_take_kernels_is_refused(tmp_path, files, message):
    assert message in render(tmp_path, files, "--bare", status=2).stderr
    assert not (tmp_path / "demo").exists()
