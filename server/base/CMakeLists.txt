inkpond_library(base USES Threads::Threads m PACKAGES jansson>=2.13)
