"""missing.py NAME...: writes the names that can't be imported to the file `missing`."""

import sys
from importlib.util import find_spec
from pathlib import Path

Path("missing").write_text("\n".join(name for name in sys.argv[1:] if not find_spec(name)))
