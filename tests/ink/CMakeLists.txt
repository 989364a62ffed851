foreach(topic water colour lines history determinism)
  inkpond_test(ink_${topic} SOURCES test_${topic}.c easel.c USES sheet)
endforeach()
