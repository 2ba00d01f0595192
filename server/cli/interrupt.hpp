// Lets a long command answer Ctrl-C, SIGTERM or SIGHUP by reporting what it has done so far.
#pragma once

namespace ironwake::server {

/// From now on those signals only set interrupted(), and a closed pipe is a write error like any other.
/// A program that has not ended some seconds after a signal, because its output is stuck, is killed.
void catch_interrupts();

bool interrupted();

/// Ends the program by the signal that was caught, if any, so that a shell's loop round it stops too.
void end_if_interrupted();

}  // namespace ironwake::server
