// Why a user's answer is wrong, from the history of the first wrong cell.
#pragma once

#include "check/trial.h"

// The answer is made from `count` cells of the result buffer, `stride` apart: a reduction's parts,
// or the one wrong cell of a scan.
Fault explain_wrong_result(const Trial *trial, int stride, int count);
