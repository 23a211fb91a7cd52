"""Reads and copies the folders that versions work in."""

import shutil


def copy(source, target):
    return shutil.copytree(source, target, dirs_exist_ok=True)


def contents(folder):
    """Each file's bytes, and None for each folder."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
        for path in sorted(folder.rglob("*"))
    }


def records(folder):
    return {name: data.decode() for name, data in contents(folder).items() if name.endswith(".txt")}
