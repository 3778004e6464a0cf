"""The single file and the SCORM package: bytes in, bytes out, standard library only."""
