from efsdesk.gui.play.solo.glide import along


def test_a_token_keeps_to_the_drawn_line_at_an_even_speed_and_jumps_the_seam():
    course = [[(0, 0), (30, 0), (30, 10)], [(500, 10), (560, 10)]]
    assert [along(course, share) for share in (0, 0.35, 0.5, 1)] == [(0, 0), (30, 5), (510, 10), (560, 10)]
