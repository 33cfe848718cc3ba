"""--sanitize on graphs, on memory that streams free, and on launches from the device."""

from pathlib import Path

from harness import SYSTEM_PATH, cuweld, run

SOURCE = Path(__file__).with_name("queued_work.cu")
RACES = {
    "missing-edge": "by kernel increment",
    "captured-branch": "write by a copy or fill",
    "early-free": "write by a free",
    "unordered-children": "by kernel increment",
}


def test_work_races_unless_something_orders_it(tmp_path):
    program = tmp_path / "program"
    build = ["nvcc", "-rdc=true", "-DCUDA_API_PER_THREAD_DEFAULT_STREAM", SOURCE, "-o", program]
    cuweld("emulate", "--sanitize", "--", *build, PATH=SYSTEM_PATH)
    for name in ["deep", *RACES]:
        assert run(program, name, "mended", cwd=tmp_path).text == "4 cudaSuccess\n", name
    drawing = (tmp_path / "graph.dot").read_text()
    assert (drawing.count('label="increment"'), drawing.count(" -> ")) == (4, 4)

    lines = list(enumerate(SOURCE.read_text().splitlines(), 1))
    for name, author in RACES.items():
        report = run(program, name, "faulty", cwd=tmp_path, status=1).stderr
        assert "race on global memory" in report
        assert author in report
        # A node is reported where it was captured, and not where its graph is launched.
        for number, line in lines:
            if line.endswith(f"// {name}"):
                assert f"{SOURCE.name}:{number}: {author}" in report
