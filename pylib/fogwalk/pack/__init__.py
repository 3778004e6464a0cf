"""The single file and the SCORM package: bytes in, bytes out, standard library only."""

SINGLE_FILE = "how-machines-learn.html"
SCORM_FILE = "how-machines-learn-scorm.zip"
