"""STL files."""

import trimesh
from manifold3d import Manifold


def encode(solid: Manifold) -> bytes:
    mesh = solid.to_mesh()
    return trimesh.exchange.stl.export_stl(
        trimesh.Trimesh(mesh.vert_properties[:, :3], mesh.tri_verts, process=False)
    )
