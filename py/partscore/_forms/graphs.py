"""The clusterings of graph libraries, and union-find structures."""

from typing import Any

from .._errors import AlignmentError
from .._foreign import is_a
from .._native import Labelling
from . import covers, sets
from .recognised import Recognised

_NAMES = ("_nx_name", "name")


def from_clustering(value: Any, may_overlap: bool = False) -> Recognised | None:
    if is_a(value, "igraph", "Clustering"):
        return Recognised(with_vertex_names(Labelling(list(value.membership)), _graph_of(value)))
    if is_a(value, "igraph", "Cover"):
        return Recognised(_from_igraph_cover(value, may_overlap))
    if is_a(value, "networkit.structures", "Partition"):
        return Recognised(
            Labelling([at if value.contains(node) else None for node, at in enumerate(value.getVector())])
        )
    if is_a(value, "networkit.structures", "Cover"):
        memberships = [value.subsetsOf(node) for node in range(value.numberOfElements())]
        return Recognised(_from_memberships(memberships, None, may_overlap))
    if is_a(value, "scipy.cluster.hierarchy", "DisjointSet"):
        return Recognised(sets.from_members(value.subsets()))
    if is_a(value, "networkx.utils", "UnionFind"):
        return Recognised(sets.from_members(value.to_sets()))
    if isinstance(getattr(value, "communities", None), list):
        return Recognised(sets.from_members(value.communities))
    return None


def _from_memberships(memberships: list[Any], names: list[Any] | None, may_overlap: bool) -> Labelling:
    """From each node's clusters. Outside a cover, a node that is in none is left out."""
    kept = [at for at, clusters in enumerate(memberships) if clusters or may_overlap]
    nodes = [names[at] for at in kept] if names else kept
    written = bool(names) and _are_text(nodes)
    return covers.from_memberships(nodes, [memberships[at] for at in kept], written=written)


def _from_igraph_cover(cover: Any, may_overlap: bool) -> Labelling:
    memberships = cover.membership
    if all(len(clusters) == 1 for clusters in memberships):
        return with_vertex_names(Labelling([cluster for [cluster] in memberships]), _graph_of(cover))
    return _from_memberships(memberships, _vertex_names(_graph_of(cover)), may_overlap)


def _graph_of(clustering: Any) -> Any:
    return getattr(clustering, "graph", None)


def with_vertex_names(labelling: Labelling, graph: Any) -> Labelling:
    """The same labels, with the names of the vertices if there is an igraph `graph` that has any."""
    if (names := _vertex_names(graph)) is None:
        return labelling
    # igraph's readers keep a file's node numbers as text.
    are_names = not set(_NAMES).isdisjoint(graph.vs.attributes())
    return labelling.with_ids(names, kind="vertices" if are_names else "captions", written=_are_text(names))


def _are_text(names: list[Any]) -> bool:
    return all(type(name) is str for name in names)


def _vertex_names(graph: Any) -> list[Any] | None:
    if graph is None:
        return None
    vertices = graph.vs
    attributes = vertices.attributes()
    for attribute in _NAMES:
        if attribute in attributes:
            return list(vertices[attribute])
    # Read_GML and Read_GraphML leave the nodes' names in these, which may also hold anything else.
    columns = (vertices[attribute] for attribute in ("label", "id") if attribute in attributes)
    found = [names for names in columns if _could_name(names)]
    # GML's own ids mostly just count the vertices.
    if (
        len(found) == 2
        and found[1] != sorted(found[1])
        and list(map(_plain, found[0])) != list(map(_plain, found[1]))
    ):
        raise AlignmentError(
            'Either "label" or "id" could name the vertices of this graph. '
            'Pass dict(zip(graph.vs["id"], clustering.membership)), or the same with "label".'
        )
    return found[0] if found else None


def _could_name(names: list[Any]) -> bool:
    is_one_type = _are_text(names) or all(isinstance(name, int | float) for name in names)
    return is_one_type and len(set(names)) == len(names)


def _plain(name: Any) -> str:
    return str(name).removesuffix(".0")
