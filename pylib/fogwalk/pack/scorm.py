"""The site as a SCORM 1.2 package."""

import io
import zipfile
from collections.abc import Iterable, Mapping
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from .page import packaged_page

TITLE = "How Machines Learn"
IDENTIFIER = "how-machines-learn"
NAMESPACES = {
    "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
    "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
}


def scorm_package(files: Mapping[str, bytes], activity: Mapping[str, Any] | None = None) -> bytes:
    page = packaged_page(files["index.html"], {"scorm": True, "teacher": activity}).encode()
    listing = manifest(files, activity["title"], f"{IDENTIFIER}-{activity['id']}") if activity else manifest(files)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in {"imsmanifest.xml": listing, **files, "index.html": page}.items():
            entry = zipfile.ZipInfo(name)  # with its fixed date, so that two builds are the same
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_STORED if name.endswith(".bin") else zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def manifest(names: Iterable[str], title: str = TITLE, identifier: str = IDENTIFIER) -> bytes:
    root = Element("manifest", {"identifier": identifier, "version": "1", **NAMESPACES})
    metadata = SubElement(root, "metadata")
    SubElement(metadata, "schema").text = "ADL SCORM"
    SubElement(metadata, "schemaversion").text = "1.2"
    organization = SubElement(SubElement(root, "organizations", default="course"), "organization", identifier="course")
    SubElement(organization, "title").text = title
    item = SubElement(organization, "item", identifier="labs", identifierref="site", isvisible="true")
    SubElement(item, "title").text = title
    attributes = {"identifier": "site", "type": "webcontent", "adlcp:scormtype": "sco", "href": "index.html"}
    resource = SubElement(SubElement(root, "resources"), "resource", attributes)
    for name in names:
        SubElement(resource, "file", href=name)
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))
