"""A hook for MkDocs: the files outside `docs/` that the manual links to become pages too."""

import posixpath
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

ROOT = Path(__file__).parents[1]
#: A link to a file of the project's, up to its anchor.
LINK = re.compile(r"(?<=\]\()[\w./-]+(?=[#)])")


def on_files(files: Files, config: MkDocsConfig) -> Files:
    waiting = ["README.md", *[f"docs/{page.src_uri}" for page in files.documentation_pages()]]
    for path in waiting:
        text = (ROOT / path).read_text("utf-8")
        if path.endswith(".md"):
            linked = [_resolved(link, path) for link in LINK.findall(text)]
            waiting += {each for each in linked if _is_a_page(each) and each not in waiting}
            text = _relinked(text, path)
        else:
            text = f"# `{path}`\n\n````{Path(path).suffix[1:]}\n{text}````\n"
        if own := files.get_file_from_path(_in_the_site(path)):
            own.content_string = text
        else:
            files.append(File.generated(config, _in_the_site(path), content=text))
    return files


def _is_a_page(path: str) -> bool:
    return path.endswith(".md") or not path.startswith("docs/")


def _resolved(link: str, page: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), link))


def _in_the_site(path: str) -> str:
    if _is_a_page(path) and not path.endswith(".md"):
        return f"files/{path}.md"
    return path.removeprefix("docs/").replace("README.md", "index.md")


def _relinked(text: str, page: str) -> str:
    folder = posixpath.dirname(_in_the_site(page)) or "."
    return LINK.sub(
        lambda link: posixpath.relpath(_in_the_site(_resolved(link[0], page)), folder), text
    )
