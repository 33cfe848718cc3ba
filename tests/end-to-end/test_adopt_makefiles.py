"""What adopt finds in Makefiles. Nothing is compiled, but where a Makefile runs its own generator."""

import re
import shlex
import shutil
import time
from pathlib import Path

import pytest

from harness import PREFIX, cuweld, run, write_files


class Adopted:
    """A tree after `cuweld adopt`. Sources that are only named are empty."""

    def __init__(self, folder, files, sources="", *arguments):
        self.tree = folder / "tree"
        write_files(self.tree, dict.fromkeys(sources.split(), "") | files)
        result = cuweld("adopt", self.tree, *arguments, status=None)
        assert (self.tree / "CMakeLists.txt").exists(), result.stderr
        self.notes = result.stderr
        self.lists = "".join(path.read_text() for path in sorted(self.tree.rglob("CMakeLists.txt")))

    def calls(self, command):
        return [shlex.split(one) for one in re.findall(rf"(?ms)^{command}\((.*?)\)$", self.lists)]

    @property
    def targets(self):
        """The names of each one's sources."""
        return {
            words[0]: " ".join(sorted(word.split("/")[-1] for word in words[1:] if "." in word))
            for words in self.calls("add_(?:executable|library)")
        }

    @property
    def tests(self):
        """Each one's command."""
        return [
            " ".join(words[words.index("COMMAND") + 1 :]).split(" WORKING_DIRECTORY")[0]
            for words in self.calls("cuweld_add_test")
        ]

    def note(self, start):
        (line,) = [line for line in self.notes.splitlines() if start in line]
        return line


def test_files_are_followed_whatever_they_are_called(tmp_path):
    makefile = """
        all:
        \tnvcc -c one/k.cu -Xcompiler "" "" -I$(UNSET) -DONE && mv k.o first.cu_o
        \tnvcc -dc two/k.cu -MD -optf flags.txt && cp k.d k.P && cp k.o second.co && rm k.o
        \tnvcc -dlink second.co -o link.obj
        \tnvcc -M one/k.cu > k.dep
        \tnvcc -lib second.co link.obj -o libtwo.a && cp libtwo.a two/libcopied.a
        \tnvcc -cuda t.cu -DWHO=nvcc && g++ -c t.cu.cpp.ii -DWHO=host -ffast-math -o t.cpp_o
        \tgcc -E p.c -DEARLY > p.i && gcc -c p.i
        \tg++ first.cu_o t.cpp_o p.o old.o -Ltwo -lcopied && mv a.out app
        \tnvcc other.cu && mv a.out other
        \tnvcc -cuda other.cu
        \tnvcc -ptx g.cu -DGPU && nvcc -cubin -arch=sm_20 h.cu -o data/h.cubin
    """
    files = {"Makefile": makefile, "flags.txt": "-DFROM_FILE", "old.o": "\x7fELF"}
    adopted = Adopted(tmp_path, files, "one/k.cu two/k.cu t.cu p.c old.cpp other.cu g.cu h.cu")
    targets = adopted.targets
    assert (targets.pop("app"), targets.pop("other")) == ("k.cu old.cpp p.c t.cu", "other.cu")
    assert list(targets.values()) == ["k.cu"]
    for piece in ("ONE", "FROM_FILE", "WHO=nvcc", "-ffast-math", "EARLY", "g.ptx", "h.cubin"):
        assert piece in adopted.lists
    assert "WHO=host" not in adopted.lists
    assert "copied" not in adopted.lists
    assert "other.cu.cpp.ii" in adopted.note("nothing is linked from")
    assert "failed" not in adopted.notes


@pytest.mark.parametrize(
    ("recipe", "tests", "named"),
    [
        ("./a 1 'x y'\n\tcd data && ../b $(CURDIR)/data/in", ["a 1 x y", "b ../data/in"], ""),
        ("for t in a b; do ./$$t 2>&1 || exit 1; done\n\t@echo passed", ["a", "b"], ""),
        ("$(MAKE) -C data", ["b deep"], ""),
        ("./a\n\t./b > out\n\tdiff out data/in", ["a"], "diff out data/in"),
        ("./a\n\t./b | grep PASSED", ["a"], "./b | grep PASSED"),
        ("./a out.bin\n\tcmp out.bin data/in", [], "./a out.bin"),
        ("./a && test ! -f errors.log", [], "errors.log"),
        ("./a < data/in", [], "./a < data/in"),
        ("! ./a bad", [], "! ./a bad"),
        ("STRICT=1 ./a", [], "STRICT=1 ./a"),
        ("cp data/in made\n\t./a made", [], "./a made"),
        ("sh data/run.sh", [], "sh data/run.sh"),
        ("./a\nexport STRICT = 1", [], "`./a`"),
    ],
)
def test_a_run_is_a_test_only_if_its_status_is_the_verdict(tmp_path, recipe, tests, named):
    files = {
        "Makefile": f"a: a.cu\n\tnvcc $< -o $@\nb: b.cu\n\tnvcc $< -o $@\ncheck: a b\n\t{recipe}\n",
        "a.cu": 'const char* name = "STRICT";',
        "data/Makefile": "deep:\n\t../b deep",
        "data/run.sh": "./a",
    }
    adopted = Adopted(tmp_path, files, "b.cu data/in")
    assert adopted.targets == {"a": "a.cu", "b": "b.cu"}
    assert adopted.tests == tests
    if named:
        assert named in adopted.note("tests were not carried over")
    else:
        assert "not carried over" not in adopted.notes


def test_a_test_goal_does_not_change_the_default_program(tmp_path):
    makefile = "app: a.cu\n\tnvcc $(F) $< -o $@\ntest: F = -DTESTING\ntest: app\n\t./app"
    adopted = Adopted(tmp_path, {"Makefile": makefile}, "a.cu")
    assert adopted.tests == ["app_for_test"]
    assert adopted.calls("target_compile_definitions") == [["app_for_test", "PRIVATE", "TESTING"]]


@pytest.mark.parametrize(
    "recipe",
    [
        "set -e; for d in */; do $(MAKE) -C $$d || exit 1; done",
        " && ".join(f"cd {name} && make && cd .." for name in "abcdefghz"),
    ],
)
def test_failing_makes_end_nothing_and_give_one_note(tmp_path, recipe):
    files = {f"{name}/Makefile": "all:\nno rule" for name in "abcdefgh"}
    files["z/Makefile"] = "last: obj k.cu /gone/cuda.h\n\tnvcc k.cu -o $@\nobj:\n\tmkdir obj"
    adopted = Adopted(tmp_path, files | {"Makefile": f"all:\n\t{recipe}"}, "z/k.cu z/obj/keep")
    assert adopted.targets == {"last": "k.cu"}
    assert re.search(r"a/Makefile:2 \(missing separator\).* and 3 more", adopted.note("not finish"))


APP = "app: k.cu\n\tnvcc $(F) k.cu -o app\n"


@pytest.mark.parametrize(
    ("files", "note", "piece"),
    [
        ({"Makefile": "help:\n\t@echo hello\n" + APP}, "these goals were read: app", ""),
        ({"Makefile": "clean:\n\trm app\nall: app\n" + APP}, "these goals were read: all", ""),
        ({"Makefile.linux": APP, "Makefile.win": "app:\n\tcl k.c"}, "from Makefile.linux", ""),
        ({"Makefile": "include gone.mk\n" + APP.replace("nvcc", "$(NVCC)")}, "gone.mk", ""),
        (
            {
                "Makefile": "ifndef SM\n\t$(error set SM)\nendif\nF = -DN=$(SM) -arch=sm_$(SM)\n"
                + APP
            },
            "SM=75",
            "N=75",
        ),
        (
            {"Makefile": "ifeq ($(wildcard /dev/gone),)\n$(error no GPU, sorry)\nendif\n" + APP},
            "as if it would: no GPU, sorry",
            "",
        ),
        (
            {"Makefile": "ifneq ($(shell nvidia-smi -L),)\nF = -DHAS_GPU\nendif\n" + APP},
            "asks nvidia-smi",
            "HAS_GPU",
        ),
        ({"Makefile": "F = `pkg-config --cflags no-such`\n" + APP}, "does not know no-such", ""),
        (
            {
                "Makefile": 'include findgllib.mk\nEXEC ?= @echo "[@]"\napp:\n\t$(EXEC) nvcc k.cu -o app'
            },
            "as if it would",
            "",
        ),
        (
            {"Makefile": "TOP = /home/ada/waves\napp: $(TOP)/k.cu\n\tnvcc $< -o $(TOP)/app"},
            "taken for this tree: /home/ada/waves",
            "",
        ),
        (
            {"Makefile": "all: app old\nold: gone.cu\n\tnvcc $< -o $@\n" + APP},
            "not there: old (gone.cu)",
            "",
        ),
        ({"Makefile": "app:\n\tnvcc src/k.cu -o app"}, "found by their names: k.cu", ""),
        (
            {"Makefile": "F = -Xptxas -v,-abi=no --opencc-options -LIST:source=on\n" + APP},
            "-abi=no was dropped",
            "-Xptxas=-v",
        ),
        (
            {
                f"{name}/makefile": f"app: ../k.cu\n\t/opt/cuda-6.5/bin/nvcc -DIN_{name} $< -o $@"
                for name in ("Debug", "Release")
            },
            "same build: Debug/makefile",
            "IN_Release",
        ),
    ],
)
def test_what_keeps_make_from_building_is_got_round_and_named(tmp_path, files, note, piece):
    adopted = Adopted(tmp_path, files, "k.cu")
    assert adopted.targets == {"app": "k.cu"}
    assert note in adopted.notes
    assert piece in adopted.lists
    assert "cuweld-toolkit" not in adopted.lists


def test_a_value_that_only_the_user_knows_is_asked_for(tmp_path):
    write_files(tmp_path, {"Makefile": "ifndef N\n$(error set N)\nendif\n" + APP, "k.cu": ""})
    assert "Makefile:2: set N" in cuweld("adopt", tmp_path, status=2).stderr


def test_rules_take_the_place_of_the_old_sdks(tmp_path):
    makefile = """
        EXECUTABLE := waves
        SRCDIR := src/
        CUFILES := a.cu
        CUFILES_sm_13 := b.cu
        CCFILES := c.cpp
        CFILES := d.c
        PTXFILES := e.ptx
        USECUFFT := 1
        NVCCFLAGS += -DEARLY
        include $(SDK)/common/common.mk
        CXXFLAGS += -DLATE
        LIB += -lz
    """
    adopted = Adopted(
        tmp_path, {"Makefile": makefile}, "src/a.cu src/b.cu src/c.cpp src/d.c src/e.cu"
    )
    assert adopted.targets == {"waves": "a.cu b.cu c.cpp d.c"}
    assert {"UNIX", "cufft", "EARLY", "LATE", "z", "ptx"} <= set(re.findall(r"\w+", adopted.lists))
    assert "SDK's common.mk is not there" in adopted.notes


def test_a_trees_own_common_mk_is_used(tmp_path):
    files = {
        "src/w/Makefile": "EXECUTABLE := w\nCUFILES := k.cu\ninclude ../../common/common.mk",
        "common/common.mk": "../../../bin/$(EXECUTABLE): $(CUFILES)\n\tnvcc -DOWN $< -o $@",
    }
    adopted = Adopted(tmp_path, files, "src/w/k.cu")
    assert adopted.targets == {"w": "k.cu"}
    assert "OWN" in adopted.lists
    assert "common.mk" not in adopted.notes


def test_only_switches_that_bring_kernels_are_suggested(tmp_path):
    makefile = """
        S = m.c
        ifdef GPU_DEBUG
        F = -g
        endif
        ifeq ($(BACKEND), fast)
        S += k.cu
        endif
        app:
        \tnvcc $(F) $(S) -o app
        gpu_report:
        \techo nothing
        bench:
        \tnvcc bench.cu -o bench
    """
    notes = Adopted(tmp_path, {"Makefile": makefile}, "m.c k.cu bench.cu spare.cu").notes
    assert re.findall(r"cuweld adopt (\S+=\S+)", notes) == ["BACKEND=fast", ".DEFAULT_GOAL=bench"]


def test_a_goal_that_the_user_did_not_name_runs_only_what_builds(tmp_path):
    makefile = "help:\n\t@echo hello\nship:\n\tnvcc k.cu -o app\n\tsh -c 'echo int x > sent.h'"
    adopted = Adopted(tmp_path, {"Makefile": makefile}, "k.cu")
    assert adopted.targets == {"app": "k.cu"}
    assert "sent.h" not in adopted.notes


def test_what_is_generated_is_real_or_named(tmp_path):
    makefile = """
        app:
        \tgcc maker.c -o maker.bin && ./maker.bin > made.h
        \tnvcc -ptx g.cu && od -An -tx1 g.ptx | sed 's/ \\(..\\)/0x\\1, /g' > bytes.h
        \tnvcc k.cu -o app
    """
    maker = '#include <stdio.h>\nint main(void) { puts("#define MADE 1"); }'
    adopted = Adopted(tmp_path, {"Makefile": makefile, "maker.c": maker}, "k.cu g.cu")
    assert (adopted.tree / "generated/made.h").read_text() == "#define MADE 1\n"
    assert "not carried over" in adopted.note("bytes.h")


def test_a_program_links_the_library_of_a_later_folder(tmp_path):
    files = {
        "app/Makefile": "app: ../zlib/libk.a\n\tnvcc m.cu -L../zlib -lk -o app",
        "zlib/Makefile": "libk.a: a.o b.o\n\tar r $@ a.o\n\tar r $@ b.o",
    }
    adopted = Adopted(tmp_path, files, "app/m.cu zlib/a.c zlib/b.c")
    targets = adopted.targets
    assert targets.pop("app") == "m.cu"
    assert list(targets.values()) == ["a.c b.c"]
    assert adopted.calls("target_link_libraries") == [["app", "PRIVATE", *targets]]
    assert "target_link_directories" not in adopted.lists


def test_a_rule_that_takes_the_first_of_all_sources(tmp_path):
    files = {
        "Makefile": "app: main.o\n\tnvcc $< -o $@\n%.o: a.cu main.cu\n\tnvcc -c $< -o $@",
        "main.cu": '#include "a.cu"',
    }
    assert Adopted(tmp_path, files, "a.cu").targets == {"app": "main.cu"}


def test_exported_folders_and_joined_objects_are_traced(tmp_path):
    makefile = """
        export CPATH := $(CURDIR)/inc:$(CPATH)
        export LIBRARY_PATH := /opt/grid/lib
        app:
        \tnvcc -c a.cu b.cu
        \t$(LD) -r -m elf_x86_64 a.o b.o -o joined.o
        \tnvcc joined.o -lgrid -o app
    """
    tree = tmp_path / "tree"
    write_files(tree, {"Makefile": makefile, "a.cu": "", "b.cu": "", "inc/a.h": ""})
    cuweld("adopt", tree, CPATH="/opt/users/include")
    lists = (tree / "CMakeLists.txt").read_text()
    assert "add_executable(app a.cu b.cu)" in lists
    assert re.search(r"include_directories\(.*\binc\)", lists)
    assert "/opt/grid/lib" in lists
    assert "/opt/users" not in lists


@pytest.mark.parametrize(("header", "is_linked"), [("stdio.h", False), ("QApplication", True)])
def test_what_qmake_adds_to_every_makefile_is_linked_only_if_used(tmp_path, header, is_linked):
    makefile = """
        all: Makefile
        \tnvcc a.cu -lQtGui -lgrid -o app
        Makefile: /usr/share/qt4/mkspecs/qconfig.pri
        \tqmake -o Makefile app.pro
    """
    adopted = Adopted(tmp_path, {"Makefile": makefile, "a.cu": f"#include <{header}>"})
    assert ("QtGui" in adopted.lists) == is_linked
    assert ("no longer linked" in adopted.notes) != is_linked
    assert "grid" in adopted.lists
    assert "are not there" not in adopted.notes


def test_makes_that_start_themselves_end_soon(tmp_path):
    makefile = "all:\n\tfor d in a b c; do (cd $$d; $(MAKE)); done; true\n\tnvcc k.cu -o app"
    adopted = Adopted(tmp_path, {"Makefile": makefile}, "k.cu")
    assert adopted.targets == {"app": "k.cu"}
    assert "in time" not in adopted.notes


def test_a_makefile_need_not_quote_its_own_folder(tmp_path):
    makefile = "app:\n\tnvcc -I$(CURDIR)/inc -I$(abspath ../common) $(shell pwd)/k.cu -o app"
    folder = tmp_path / "My Work (old)"
    write_files(folder, {"common/b.h": ""})
    adopted = Adopted(folder, {"Makefile": makefile}, "k.cu inc/a.h")
    assert adopted.targets == {"app": "k.cu"}
    assert adopted.calls("include_directories") == [["inc", "../common"]]
    assert "left out" not in adopted.notes


def test_a_make_that_runs_out_of_time_leaves_nothing_running(tmp_path):
    """The tracer is started directly, since adopt would wait for minutes."""
    write_files(tmp_path, {"Makefile": "all:\n\t(sleep 60 & echo $$! > id); sleep 60"})
    (tmp_path / "make").symlink_to(PREFIX / "lib/cuweld/tracer")
    run(
        tmp_path / "make",
        cwd=tmp_path,
        CUWELD_TRACE=tmp_path / "log",
        CUWELD_REAL_MAKE=shutil.which("make"),
        CUWELD_DEADLINE=int(time.monotonic()) + 3,
    )
    assert "did not finish in time" in (tmp_path / "log").read_text()
    assert not Path("/proc", (tmp_path / "id").read_text().strip()).exists()
