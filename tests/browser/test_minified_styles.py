"""A site serves its CSS minified, and the other browser tests see only the sources."""

import re

import pytest

from tests.helpers import ROOT

pytestmark = pytest.mark.browser

RULES_AS_PARSED = """(source) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(source);
  return [...sheet.cssRules].map((rule) => rule.cssText).join("\\n");
}"""


def test_a_browser_reads_the_same_rules(page):
    rcssmin = pytest.importorskip("rcssmin")

    def rules_in(source):
        # A browser keeps a value that has a variable in it as it was written.
        parsed = re.sub(r"\s+", " ", page.evaluate(RULES_AS_PARSED, source))
        return re.sub(r" ?([,/*(]) ?| (\))", r"\1\2", parsed)

    for path in ROOT.glob("static/css/**/*.css"):
        source = path.read_text(encoding="utf-8")
        assert rules_in(rcssmin.cssmin(source)) == rules_in(source), path.name
