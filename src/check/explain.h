// Why a user's answer is wrong, from the history of the first wrong cell.
#pragma once

#include "check/trial.h"

// The answer is made from `count` cells of `buffer` (-1 if the host has it), `stride` apart: a
// reduction's parts, or the one wrong cell of a scan.
Fault explain_wrong_result(const Trial *trial, int buffer, int stride, int count);
