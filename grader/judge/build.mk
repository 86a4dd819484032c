# A lab's judge is a shared object that calls back into whichever program loaded it.
GRADER_LIBS += -rdynamic -ldl
