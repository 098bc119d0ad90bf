"""In these tests a line with ◀ gets a note, and every other line is a near miss."""


def test_unread_fields(judge):
    keys = "source: unread-fields, exempt: [toString]"
    judge(
        keys,
        "python",
        """
        class Shape:
            def __init__(self):
                self._count = 0◀
                self._name = self._area = 0
            def grow(self, other):
                self._count += other._area
            def __str__(self):
                return f"{self._name}"
    """,
    )
    judge(
        keys,
        "java",
        """
        class Shape {
            int count;◀
            int width;◀
            int name, area;
            void grow(Shape other, int width) { count += other.area; this.width = width; }
            public String toString() { return "" + name; }
        }
    """,
    )


def test_fields_that_one_method_uses(judge):
    judge(
        "source: one-method-fields",
        "python",
        """
        class Shape:
            def __init__(self, limit):
                self._sum = 0◀
                self._limit = limit
                self._area = 0
            def grow(self):
                self._sum = self._limit + 1
                self._area = self._sum
            def get_area(self):
                return self._area
    """,
    )
    judge(
        "source: one-method-fields",
        "java",
        """
        class Shape {
            int sum;◀
            int limit, area;
            Shape(int limit) { this.limit = limit; sum = 0; }
            void grow() { sum = limit + 1; area = sum; }
            int getArea() { return area; }
        }
    """,
    )


def test_duplicated_blocks(judge):
    message = judge(
        "source: duplicated-blocks",
        "python",
        """
        class Shape:
            def grow(self):
                a = 1
                if a:
                    b = 2
                c = 3
                d = 4
            def shrink(self):
                a=1◀
                if a:
                    b = 2  # The same.
                c = 3
                d = 4
            def sort(self):
                a = 1
                if a:
                    b = 2
                c = 4
    """,
    )
    assert "those of grow, from line 3" in message
    judge(
        "source: duplicated-blocks",
        "java",
        """
        class Shape {
            void grow() { a = 1; b = 2; c = 3; d = 4; }
            void shrink() { a = 1; b=2; c = 3; d = 4; }◀
            void sort() { a = 1; b = 2; c = 3; d = 5; }
        }
    """,
    )


def test_one_letter_names(judge):
    judge(
        "source: one-letter-names",
        "python",
        """
        class Shape:
            def grow(self, n, steps):◀
                self.x = 1◀
                t, _ = steps◀
                t = 2
                for i in steps:
                    up = lambda k: k
    """,
    )
    judge(
        "source: one-letter-names",
        "java",
        """
        class Shape<T> {
            int x;◀
            void grow(int n, int steps) {◀
                int t = 1, up = 2;◀
                for (int i = 0; i < n; i++) { parts.forEach(k -> k.grow()); }
                for (char c : text) { }
                try { } catch (Exception e) { }
            }
        }
    """,
    )
