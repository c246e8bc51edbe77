// A process computes for a third of the time, then waits for a forked child that does the rest.
//
// The parent goes first, so that a child which kept its samples would count them again.

#include <sys/wait.h>

#include "../work.h"

FRAME void in_parent() { spin(RoundNanos() / 3); }
FRAME void in_child() { spin(2 * RoundNanos() / 3); }

FRAME void workload() {
  MeasureRounds("parent", in_parent);
  const pid_t child = fork();
  truth::Check(child >= 0, "fork");
  if (child == 0) {
    truth::StartAgain();
    MeasureRounds("child", in_child);
    return;
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0) truth::Check(errno == EINTR, "waitpid");
  truth::Check(status == 0, "the child");
}
