// A round of review cards. A card that was not known comes round again.
#pragma once

#include "base/random.h"
#include "lesson/course.h"
#include "lesson/study.h"

enum { REVIEW_MOST_MIXED = 20 };

typedef struct {
  const Lesson *lesson;
  const Card *card;
} ReviewCard;

typedef struct {
  ARRAY(ReviewCard) cards;
  int known;  // The cards before this are done, and this one is on show.
} Review;

Review review_of_lesson(Arena *arena, const Lesson *lesson);
// The least known cards of the finished lessons, shuffled.
Review review_mixed(Arena *arena, const Course *course, const Study *study, Random *random);
void review_grade(Review *review, Study *study, bool known);
