"""From pictures to poses in millimetres."""

import os

# With them, Windows takes 12 s or more to open a webcam. OpenCV must find this set when it is imported.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
