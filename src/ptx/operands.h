// An instruction's operands.
#pragma once

#include "ptx/decoder.h"

// From the first operand up to the semicolon. False if we lack that form.
bool decoder_read_operands(Decoder *decoder, Instruction *instruction, const char *mnemonic);
