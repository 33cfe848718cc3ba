"""Renders templates: one JSON request on standard input, one JSON reply on standard output.

The request is a RenderRequest (jinja.hpp). The reply is {"files": {path: text}} or {"error": text}.
"""

from __future__ import annotations

import json
import sys
import traceback

import jinja2
import jinja2.sandbox


def make_environment(sources: dict[str, str]) -> jinja2.Environment:
    def load(name: str) -> tuple[str, str, None] | None:
        return (sources[name], name, None) if name in sources else None

    return jinja2.sandbox.SandboxedEnvironment(
        loader=jinja2.FunctionLoader(load),
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def describe(error: Exception, sources: dict[str, str], rendering: str) -> str:
    """Names the innermost template line that the error passed through."""
    place = rendering
    for frame in traceback.extract_tb(error.__traceback__):
        if frame.filename in sources:
            place = f"{frame.filename}:{frame.lineno}"
    if isinstance(error, jinja2.TemplateNotFound):
        return f"{place}: there is no template called {error.name}"
    return f"{place}: {getattr(error, 'message', None) or error}"


def render(
    sources: dict[str, str], outputs: dict[str, str], variables: dict[str, str]
) -> dict[str, object]:
    environment = make_environment(sources)
    files: dict[str, str] = {}
    for pattern, name in outputs.items():
        try:
            path = environment.from_string(pattern).render(variables) if "{" in pattern else pattern
            is_template = name.endswith(".j2")
            files[path] = (
                environment.get_template(name).render(variables) if is_template else sources[name]
            )
        except Exception as error:  # A template's expressions can raise anything.
            return {"error": describe(error, sources, name)}
    return {"files": files}


if __name__ == "__main__":
    print("\n" + json.dumps(render(**json.loads(sys.stdin.buffer.read()))))
