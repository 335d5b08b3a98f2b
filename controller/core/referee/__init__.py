"""The referee: from the poses of the bases to calls, doubts and advice."""
