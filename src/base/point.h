#pragma once

typedef struct {
  float x, y;
} Point;
