import json

from harness import cuweld, write_script


def test_doctor_on_a_sound_machine_and_without_cmake(tmp_path):
    report = json.loads(cuweld("doctor", "--json").stdout)
    facts = {fact["name"]: fact["value"] for fact in report["facts"]}
    assert report["findings"] == []
    assert facts["With nvcc"].startswith("C, C++ and Fortran programs build")
    assert facts["With the emulator"].endswith("run a kernel")
    text = cuweld("doctor", PATH=tmp_path, status=1).stdout
    assert "not looked for" in text
    assert "sudo apt install cmake" in text


def test_doctor_with_a_broken_nvcc(tmp_path):
    text = cuweld("doctor", CUDACXX=write_script(tmp_path / "nvcc", "exit 1"), status=1).stdout
    assert "does not answer --version" in text
    assert "run a kernel" in text
