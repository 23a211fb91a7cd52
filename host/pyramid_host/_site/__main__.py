"""What `make site` runs."""

import sys

from .build import site_files, write
from .tools import ROOT, Unavailable

if __name__ == "__main__":
    try:
        write(site_files(), ROOT / "build" / "site")
    except Unavailable as reason:
        sys.exit(str(reason))
    print("The site is in build/site/. To try it: python3 -m http.server --bind 127.0.0.1 -d build/site")
