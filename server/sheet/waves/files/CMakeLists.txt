# Scene files and CSV tables. These play logs, so they lie above `sheet`.
inkpond_library(wave_files USES sheet wave_presets)
