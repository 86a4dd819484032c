#include "scene/path.h"

#include <math.h>

void path_draw(Canvas canvas, const Path *path, Style style, Stroke stroke, gunichar head)
{
    const Point *last = &path->points[path->count - 1];
    for (const Point *at = path->points; at < last; at++)
        canvas_line(canvas, at[0].x, at[0].y, at[1].x, at[1].y, style, stroke);
    canvas_put(canvas, last->x, last->y, style, head);
}

// A row counts as two columns, since cells are about twice as high as they are wide.
static int leg_length(const Point *from)
{
    return ABS(from[1].x - from[0].x) + 2 * ABS(from[1].y - from[0].y);
}

Point path_point(const Path *path, double progress)
{
    const Point *last = &path->points[path->count - 1];
    double left = 0;
    for (const Point *at = path->points; at < last; at++)
        left += progress * leg_length(at);
    for (const Point *at = path->points; at < last; left -= leg_length(at++))
        if (left < leg_length(at)) {
            const double share = left / leg_length(at);
            return (Point){at[0].x + (int)lround((at[1].x - at[0].x) * share),
                           at[0].y + (int)lround((at[1].y - at[0].y) * share)};
        }
    return *last;
}
