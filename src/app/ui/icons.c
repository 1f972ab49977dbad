// Icons are a few strokes each, in units from their centre, so they are sharp at any scale.
#include "app/ui/draw.h"

typedef enum { PIECE_LINE = 1, PIECE_SOLID, PIECE_DOTS, PIECE_RING, PIECE_FRAME } PieceKind;

typedef struct {
  PieceKind kind;
  int count;
  Point points[5];  // For a ring or a frame: half its size, then its centre.
} IconPiece;

enum { MOST_PIECES = 4 };

static const IconPiece ICONS[][MOST_PIECES] = {
    [ICON_PLAY] = {{PIECE_SOLID, 3, {{-3.5F, -6}, {6.5F, 0}, {-3.5F, 6}}}},
    [ICON_PAUSE] = {{PIECE_SOLID, 4, {{-4.5F, -5.5F}, {-2, -5.5F}, {-2, 5.5F}, {-4.5F, 5.5F}}},
                    {PIECE_SOLID, 4, {{4.5F, -5.5F}, {2, -5.5F}, {2, 5.5F}, {4.5F, 5.5F}}}},
    [ICON_BACK] = {{PIECE_SOLID, 3, {{5, -5.5F}, {-3, 0}, {5, 5.5F}}},
                   {PIECE_LINE, 2, {{-5, -5.5F}, {-5, 5.5F}}}},
    [ICON_FORWARD] = {{PIECE_SOLID, 3, {{-5, -5.5F}, {3, 0}, {-5, 5.5F}}},
                      {PIECE_LINE, 2, {{5, -5.5F}, {5, 5.5F}}}},
    [ICON_DOWN] = {{PIECE_LINE, 3, {{-3.5F, -1.5F}, {0, 2}, {3.5F, -1.5F}}}},
    [ICON_UP] = {{PIECE_LINE, 3, {{-3.5F, 1.5F}, {0, -2}, {3.5F, 1.5F}}}},
    [ICON_CHECK] = {{PIECE_LINE, 3, {{-4, 0}, {-1, 3}, {4, -3}}}},
    [ICON_CLOSE] = {{PIECE_LINE, 2, {{-4, -4}, {4, 4}}}, {PIECE_LINE, 2, {{-4, 4}, {4, -4}}}},
    [ICON_PLUS] = {{PIECE_LINE, 2, {{-5, 0}, {5, 0}}}, {PIECE_LINE, 2, {{0, -5}, {0, 5}}}},
    [ICON_MINUS] = {{PIECE_LINE, 2, {{-5, 0}, {5, 0}}}},
    [ICON_FIT] = {{PIECE_LINE, 3, {{-6, -2.5F}, {-6, -6}, {-2.5F, -6}}},
                  {PIECE_LINE, 3, {{6, -2.5F}, {6, -6}, {2.5F, -6}}},
                  {PIECE_LINE, 3, {{-6, 2.5F}, {-6, 6}, {-2.5F, 6}}},
                  {PIECE_LINE, 3, {{6, 2.5F}, {6, 6}, {2.5F, 6}}}},
    [ICON_THEME] = {{PIECE_RING, 1, {{7, 7}}},
                    {PIECE_SOLID, 5, {{0, -7}, {4.9F, -4.9F}, {7, 0}, {4.9F, 4.9F}, {0, 7}}}},
    [ICON_DIE] = {{PIECE_FRAME, 1, {{7, 7}}}, {PIECE_DOTS, 3, {{-3, -3}, {0, 0}, {3, 3}}}},
    [ICON_LIST] = {{PIECE_LINE, 2, {{-6, -5}, {6, -5}}},
                   {PIECE_LINE, 2, {{-6, 0}, {6, 0}}},
                   {PIECE_LINE, 2, {{-6, 5}, {6, 5}}}},
    [ICON_FOLDER] = {{PIECE_LINE, 5, {{-7, 6}, {-7, -6}, {-2.5F, -6}, {-0.5F, -3.5F}, {7, -3.5F}}},
                     {PIECE_LINE, 3, {{7, -3.5F}, {7, 6}, {-7, 6}}}},
    [ICON_PATH] = {{PIECE_LINE, 3, {{-5, -6}, {4, -1}, {-2, 6}}},
                   {PIECE_RING, 2, {{1.5F, 1.5F}, {-5, -6}}},
                   {PIECE_RING, 2, {{1.5F, 1.5F}, {4, -1}}},
                   {PIECE_RING, 2, {{1.5F, 1.5F}, {-2, 6}}}},
    [ICON_BARS] = {{PIECE_LINE, 2, {{-4.5F, 6}, {-4.5F, 1}}},
                   {PIECE_LINE, 2, {{0, 6}, {0, -6}}},
                   {PIECE_LINE, 2, {{4.5F, 6}, {4.5F, -2}}}},
};

static Rect around(Point center, Point reach) {
  return (Rect){center.x - reach.x, center.y - reach.y, 2 * reach.x, 2 * reach.y};
}

static void draw_piece(Scene *scene, const IconPiece *piece, Point center, Color color) {
  Point points[COUNT_OF(piece->points)];
  for (int i = 0; i < COUNT_OF(points); i++)
    points[i] = (Point){center.x + piece->points[i].x, center.y + piece->points[i].y};
  Stroke stroke = stroke_solid(color, 1.6F);
  Rect outline = around(points[1], piece->points[0]);
  switch (piece->kind) {
    case PIECE_LINE: scene_polyline(scene, points, piece->count, stroke); break;
    case PIECE_SOLID:
      scene_polygon(scene, points, piece->count, color, stroke_solid(color, 1));
      break;
    case PIECE_RING: scene_ellipse(scene, outline, NO_COLOR, stroke); break;
    case PIECE_FRAME: scene_rect(scene, outline, 3, NO_COLOR, stroke); break;
    case PIECE_DOTS:
      for (int i = 0; i < piece->count; i++)
        scene_ellipse(scene, around(points[i], (Point){1.3F, 1.3F}), color, NO_STROKE);
  }
}

void ui_icon(Ui *ui, Icon icon, Point center, Color color) {
  for (int i = 0; i < MOST_PIECES && ICONS[icon][i].kind; i++)
    draw_piece(ui->scene, &ICONS[icon][i], center, color);
}

// An up-sweep: two values join into one.
void ui_mark(Scene *scene, const Theme *theme, Point center) {
  Point fork[] = {
      {center.x - 7, center.y + 6}, {center.x, center.y - 6}, {center.x + 7, center.y + 6}};
  Stroke stroke = stroke_solid(theme->roles[COLOR_ACCENT].strong, 1.8F);
  scene_polyline(scene, fork, COUNT_OF(fork), stroke);
  for (int i = 0; i < COUNT_OF(fork); i++)
    scene_ellipse(scene, around(fork[i], (Point){3, 3}), i == 1 ? stroke.color : theme->panel,
                  stroke);
}
