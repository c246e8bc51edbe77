#include "stackproof/scenarios.h"

int main(int argc, char** argv) { return stackproof::ScenarioMain(argc, argv); }
