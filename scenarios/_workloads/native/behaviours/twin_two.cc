// For the behaviour `names`: the same name, at the same line, as in its twin.

#include "../work.h"

FRAME static void twin(int64_t nanos) { spin(nanos); }

FRAME void two(int64_t nanos) { twin(nanos); }
