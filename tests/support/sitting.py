"""The window's app, with keys pressed in this process and a clock that the test turns."""

from PIL import Image


class Sitting:
    def __init__(self, app, size):
        self.app = app
        self.size = size

    @property
    def screen(self):
        return type(self.app.screen).__name__

    @property
    def game(self):
        return self.app.screen.match.game

    @property
    def now_ms(self):
        return self.game.scene().now_ms

    @property
    def notices(self):
        return "\n".join(self.app.notices.texts)

    def press(self, *names):
        from pyglet.window import key

        for name in names:
            *held, last = name.split("+")
            modifiers = sum(getattr(key, f"MOD_{each}") for each in held)
            self.app.controls.on_key_press(getattr(key, last), modifiers)
            self.app.controls.on_key_release(getattr(key, last), modifiers)

    def type(self, text):
        for letter in text:
            self.app.controls.on_text(letter)

    def click(self, x, y, button="LEFT"):
        from pyglet.window import mouse

        self.app.controls.on_mouse_press(x, self.size[1] - y, getattr(mouse, button), 0)
        self.app.controls.on_mouse_release(x, self.size[1] - y, getattr(mouse, button), 0)

    def drag(self, start, end):
        from pyglet.window import mouse

        controls, height = self.app.controls, self.size[1]
        controls.on_mouse_press(start[0], height - start[1], mouse.LEFT, 0)
        controls.on_mouse_drag(end[0], height - end[1], 0, 0, mouse.LEFT, 0)
        controls.on_mouse_release(end[0], height - end[1], mouse.LEFT, 0)

    def wait(self, seconds):
        for _ in range(round(seconds / 0.05)):
            self.app.update(0.05)
        self.app.on_draw()

    def heard(self):
        """The sounds, and their strengths, that were asked for since the last call."""
        waiting, self.app.speaker.waiting = self.app.speaker.waiting, {}
        return {sound.partition(":")[2]: strength for sound, strength in waiting.items()}

    def picture(self):
        """The board alone."""
        from glowsnake_frontend.render.gpu import Target

        self.app.on_draw()
        renderer, target = self.app.renderer, Target()
        renderer.draw(renderer.begin(self.app.screen.match.stage, (480, 360), hud=False), target)
        return Image.frombytes("RGB", (480, 360), target.read())
