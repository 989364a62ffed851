inkpond_library(event USES base PACKAGES jansson)
