// A formula as it is parsed: a list of atoms, which may hold further lists.
#pragma once

#include "figure/maths/maths.h"

typedef enum {
  // These have only `text`, and differ in the room around them.
  ATOM_PLAIN,
  ATOM_FUNCTION,
  ATOM_LARGE,  // A sum or a product, whose indices are its limits.
  ATOM_OPERATOR,
  ATOM_RELATION,
  ATOM_COMMA,
  ATOM_SPACE,
  ATOM_CLOSING,  // A bracket that closes nothing.

  ATOM_BRACKETS,  // `inner`, between `text` and `closing`. Either may be "", as both are for
                  // braces.
  ATOM_FRACTION,  // `inner` over `divisor`.
  ATOM_ROOT,
} AtomKind;

typedef struct Atom Atom;
struct Atom {
  AtomKind kind;
  Font font;
  const char *text, *closing;
  const Atom *inner, *divisor;
  const Atom *index, *power;
  const Atom *next;
};

// What a command or a character stands for, such as "\alpha" or "+". Its `text` is NULL if nothing.
Atom atom_of_symbol(Arena *arena, const char *name);
// Whether a space follows `atom`. `previous` may be NULL.
bool atom_has_space_after(const Atom *previous, const Atom *atom, bool in_script);
// The atoms from `first` up to `end`, which may be NULL, as maths_add sets them.
void atom_add_list(Passage *passage, const Atom *first, const Atom *end, TextStyle style);
// The style of an index or a power.
TextStyle atom_script_style(TextStyle style, bool is_power);
