// What TeX's commands stand for.
#include <string.h>

#include "figure/maths/atom.h"

// Each list has names and their texts by turns, each followed by a space. A sign may also be typed
// as itself.
static const struct {
  AtomKind kind;
  Font font;
  const char *pairs;
} SYMBOLS[] = {
    {ATOM_PLAIN, FONT_ITALIC,
     "\\alpha α \\beta β \\gamma γ \\delta δ \\epsilon ϵ \\varepsilon ε \\zeta ζ \\eta η "
     "\\theta θ \\vartheta ϑ \\iota ι \\kappa κ \\lambda λ \\mu μ \\nu ν \\xi ξ \\pi π \\rho ρ "
     "\\sigma σ \\tau τ \\upsilon υ \\phi ϕ \\varphi φ \\chi χ \\psi ψ \\omega ω \\ell ℓ "},
    {ATOM_PLAIN, FONT_REGULAR,
     "\\Gamma Γ \\Delta Δ \\Theta Θ \\Lambda Λ \\Xi Ξ \\Pi Π \\Sigma Σ \\Upsilon Υ \\Phi Φ \\Psi Ψ "
     "\\Omega Ω \\infty ∞ \\ldots … \\dots … \\cdots ⋯ \\partial ∂ \\nabla ∇ \\emptyset ∅ "
     "\\forall ∀ \\exists ∃ \\neg ¬ \\lnot ¬ ' ′ \\prime ′ \\top ⊤ \\vert | \\| ‖ \\% % \\# # "
     "\\$ $ \\_ _ "},
    {ATOM_FUNCTION, FONT_REGULAR,
     "\\log log \\lg lg \\ln ln \\exp exp \\min min \\max max \\lim lim \\gcd gcd \\arg arg "
     "\\sin sin \\cos cos \\tan tan \\tanh tanh "},
    {ATOM_LARGE, FONT_REGULAR, "\\sum ∑ \\prod ∏ \\bigoplus ⨁ \\bigotimes ⨂ "},
    {ATOM_OPERATOR, FONT_REGULAR,
     "+ + - − \\pm ± \\times × \\cdot · \\div ÷ * ∗ \\ast ∗ \\oplus ⊕ \\otimes ⊗ \\odot ⊙ "
     "\\circ ∘ \\land ∧ \\wedge ∧ \\lor ∨ \\vee ∨ \\cup ∪ \\cap ∩ \\& & \\bmod mod \\mod mod "},
    {ATOM_RELATION, FONT_REGULAR,
     "= = \\lt < \\gt > \\le ≤ \\leq ≤ \\ge ≥ \\geq ≥ \\ne ≠ \\neq ≠ \\approx ≈ \\sim ∼ \\equiv ≡ "
     "\\ll ≪ \\gg ≫ \\propto ∝ \\in ∈ \\notin ∉ \\subset ⊂ \\subseteq ⊆ \\mid | \\to → "
     "\\rightarrow → \\gets ← \\leftarrow ← \\mapsto ↦ \\Rightarrow ⇒ \\implies ⇒ \\iff ⇔ : : "},
    {ATOM_COMMA, FONT_REGULAR, ", , ; ; "},
    {ATOM_SPACE, FONT_REGULAR,
     "\\, \u2009 \\: \u2009 \\; \u00A0 ~ \u00A0 \\quad \u2003 \\qquad \u2003\u2003 "},
    {ATOM_BRACKETS, FONT_REGULAR, "( ( [ [ \\{ { \\lceil ⌈ \\lfloor ⌊ \\langle ⟨ \\lvert | "},
    {ATOM_CLOSING, FONT_REGULAR, ") ) ] ] \\} } \\rceil ⌉ \\rfloor ⌋ \\rangle ⟩ \\rvert | "},
};

static bool starts_with_word(const char *text, const char *word) {
  return text_starts_with(text, word) && text[strlen(word)] == ' ';
}

Atom atom_of_symbol(Arena *arena, const char *name) {
  for (int i = 0; i < COUNT_OF(SYMBOLS); i++)
    for (const char *pair = SYMBOLS[i].pairs, *text; *pair; pair = strchr(text, ' ') + 1) {
      text = strchr(pair, ' ') + 1;
      if (starts_with_word(pair, name) || starts_with_word(text, name))
        return (Atom){.kind = SYMBOLS[i].kind,
                      .font = SYMBOLS[i].font,
                      .text = arena_strndup(arena, text, strcspn(text, " "))};
    }
  return (Atom){0};
}
