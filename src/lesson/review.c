#include "lesson/review.h"

#include <string.h>

#include "base/integers.h"

static void add_cards(Arena *arena, Review *review, const Lesson *lesson) {
  for (int i = 0; i < lesson->cards.count; i++)
    ARRAY_PUSH(arena, review->cards, (ReviewCard){lesson, &lesson->cards.items[i]});
}

static int times_known(const Study *study, ReviewCard card) {
  return study_get(study, card.lesson, STUDY_CARD, card.card->front);
}

static void swap(ReviewCard *a, ReviewCard *b) {
  ReviewCard moved = *a;
  *a = *b;
  *b = moved;
}

Review review_of_lesson(Arena *arena, const Lesson *lesson) {
  Review review = {0};
  add_cards(arena, &review, lesson);
  return review;
}

Review review_mixed(Arena *arena, const Course *course, const Study *study, Random *random) {
  Review review = {0};
  for (int i = 0; i < course->count; i++)
    if (study_get(study, course->items[i], STUDY_FINISHED, ""))
      add_cards(arena, &review, course->items[i]);
  ReviewCard *cards = review.cards.items;
  for (int i = review.cards.count - 1; i > 0; i--)
    swap(&cards[i], &cards[random_below(random, i + 1)]);
  int kept = int_min(review.cards.count, REVIEW_MOST_MIXED);
  for (int i = 0; i < kept; i++)
    for (int j = i + 1; j < review.cards.count; j++)
      if (times_known(study, cards[j]) < times_known(study, cards[i])) swap(&cards[i], &cards[j]);
  review.cards.count = kept;
  return review;
}

void review_grade(Review *review, Study *study, bool known) {
  if (review->known >= review->cards.count) return;
  ReviewCard *shown = &review->cards.items[review->known], card = *shown;
  study_set(study, card.lesson, STUDY_CARD, card.card->front,
            known ? times_known(study, card) + 1 : 0);
  if (known) {
    review->known++;
    return;
  }
  memmove(shown, shown + 1, sizeof card * (size_t)(review->cards.count - review->known - 1));
  ARRAY_LAST(review->cards) = card;
}
