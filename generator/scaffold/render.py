"""Renders templates: one JSON request on standard input, one JSON reply on standard output.

The request is a RenderRequest (jinja.hpp). The reply has "files", or else an "error".
"""

from __future__ import annotations

import json
import re
import sys
import traceback

import jinja2
import jinja2.nodes
import jinja2.sandbox


def cmake_string(value: object) -> str:
    return '"' + re.sub(r'[\\"$@]', r"\\\g<0>", str(value)) + '"'


def c_string(value: object) -> str:
    escaped = re.sub(r'[\\"?]', r"\\\g<0>", str(value))
    return '"' + re.sub(r"[\0-\37]", lambda found: f"\\{ord(found[0]):03o}", escaped) + '"'


def make_environment(sources: dict[str, str]) -> jinja2.Environment:
    def load(name: str) -> tuple[str, str, None] | None:
        return (sources[name], name, None) if name in sources else None

    environment = jinja2.sandbox.SandboxedEnvironment(
        loader=jinja2.FunctionLoader(load),
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(cmake_string=cmake_string, c_string=c_string)
    return environment


def describe(error: Exception, origins: dict[str, str], rendering: str) -> str:
    """Names the innermost template line that the error passed through."""
    place = origins[rendering]
    for frame in traceback.extract_tb(error.__traceback__):
        if frame.filename in origins:
            place = f"{origins[frame.filename]}:{frame.lineno}"
    if isinstance(error, jinja2.TemplateSyntaxError) and error.name is None:
        place = f"{origins[rendering]}:{error.lineno}"
    if isinstance(error, jinja2.TemplateNotFound):
        return f"{place}: there is no template called {error.name}"
    return f"{place}: {getattr(error, 'message', None) or str(error) or type(error).__name__}"


def require_known_blocks(
    environment: jinja2.Environment, sources: dict[str, str], name: str
) -> None:
    """Jinja2 ignores a block that the parent template does not have."""
    own = tree = environment.parse(sources[name], name, name)
    inherited: set[str] = set()
    for _ in sources:
        parent = tree.find(jinja2.nodes.Extends)
        if parent is None:
            break
        if not isinstance(parent.template, jinja2.nodes.Const):
            return
        tree = environment.parse(sources[parent.template.value])
        inherited.update(block.name for block in tree.find_all(jinja2.nodes.Block))
    for node in own.body if tree is not own else []:
        if isinstance(node, jinja2.nodes.Block) and node.name not in inherited:
            known = ", ".join(sorted(inherited)) or "none"
            message = f"the parent template has no block '{node.name}'; it has: {known}"
            raise jinja2.TemplateSyntaxError(message, node.lineno)


def render(
    sources: dict[str, str],
    origins: dict[str, str],
    outputs: list[dict[str, str]],
    variables: dict[str, object],
) -> dict[str, object]:
    environment = make_environment(sources)
    files = []
    for output in outputs:
        path, name = output["path"], output["source"]
        try:
            if "{" in path:
                path = environment.from_string(path).render(variables)
            text = environment.get_template(name).render(variables) if sources[name] else ""
            if "extends" in sources[name]:
                require_known_blocks(environment, sources, name)
        except Exception as error:  # A template's expressions can raise anything.
            return {"error": describe(error, origins, name)}
        files.append({"path": path, "text": text})
    return {"files": files, "python": f"Jinja2 {jinja2.__version__} ({sys.executable})"}


def limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_DATA)[1] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))


if __name__ == "__main__":
    limit_memory()
    print("\n" + json.dumps(render(**json.loads(sys.stdin.buffer.read()))))
