"""python3 scripts/translate.py [LANGUAGE ...]

Brings each catalogue up to date with the source, compiles it, and lists what is missing or broken.
A language that has no catalogue yet gets an empty one.
"""

import argparse
import sys

from scripts.translations import catalogues
from scripts.translations.checks import faults_in


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("languages", nargs="*", default=catalogues.languages(), help="such as de or pt_BR")
    faults = []
    for language in parser.parse_args().languages:
        catalogue = catalogues.updated(catalogues.read(language))
        for path, content in catalogues.files_for(language, catalogue).items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        faults += [f"{language}: {fault}" for fault in faults_in(catalogue)]
    print("\n".join(faults) or "Every text is translated.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
