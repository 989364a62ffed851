inkpond_library(event USES base PACKAGES jansson>=2.13)
