"""A scenario's expectations as JUnit XML, which CI servers show as tests."""

import re
from collections.abc import Sequence
from xml.etree import ElementTree

from potato.rig.expectations import Expectation

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def report(name: str, expectations: Sequence[Expectation]) -> bytes:
    counts = {"tests": str(len(expectations)), "failures": str(sum(not e.passed for e in expectations))}
    suites = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(suites, "testsuite", counts, name=name, errors="0")
    for each in expectations:
        title = f"{each.at}: {each.key} {each.expected}"
        case = ElementTree.SubElement(suite, "testcase", classname=name, name=title)
        if not each.passed:
            ElementTree.SubElement(case, "failure", message=f"{each.key} was {each.actual}")
    ElementTree.indent(suites)
    return _NOT_IN_XML.sub("", ElementTree.tostring(suites, "unicode", xml_declaration=True)).encode()
