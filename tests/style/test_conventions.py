"""In these tests a line with ◀ breaks the rule, and every other line is a near miss."""


def test_private_fields_in_python(judge):
    messages = judge(
        "source: private-fields",
        "python",
        """
        from dataclasses import dataclass
        class Shape:
            LIMIT = 4
            names = ("dot", "line")
            count = 0◀
            cells = [0, 0]◀
            def __init__(me, other):
                me.sides = 3◀
                me._area, me.colour = 1, "red"◀
                me.__secret = 2
                me.MOST_SIDES = 9
                me.width = 2
                me.getArea = me.grow
                other.name = local = "self.x = 1"
            def grow(self):
                self.sides += 1
                self.cells[0] += 1
                Shape.count += 1
                self.late: int = 1◀
            @property
            def width(self): return self._area
            @width.setter
            def width(self, value): self._area = value
            @staticmethod
            def paint(other): other.paint = 1
        @dataclass(eq=False)
        class Corner:
            x: int◀
            _y: int = 0
            origin: ClassVar[int] = 0
    """,
    )
    assert "Start its name with an underscore" in messages


def test_private_fields_in_java(judge):
    messages = judge(
        "source: private-fields",
        "java",
        """
        class Shape {
            public static final int LIMIT = 4;
            final int mostSides = 3 * 3;
            final String[] NAMES = {"dot", "line"};
            private int area;
            int sides, corners;◀◀
            protected /* private */ int width;◀
            public final String name;◀
            static int COUNT = 0;◀
            void grow(int steps) { int local = 1; }
            enum Kind { ROUND, FLAT }
            interface Sized { int SIZE = 1; }
        }
    """,
    )
    assert "Declare it `private`" in messages


def test_accessors_in_python(judge):
    judge(
        "source: accessors-assign-nothing",
        "python",
        """
        class Shape:
            def get_area(self):
                self._area = 1◀
                self._area += 1
                self._cells[0] = 1◀
                area = self._area == 2
                cells = {}
                cells[self._area] = 1
                return area
            def isRound(self):
                type(self)._asked += 1◀
            def get_ready(self):
                self._ready = True
            def is_done(self):
                self._done = True
                return True
            def _get_next(self):
                self._next += 1
                return self._next
            @property
            def width(self):
                self._width = 1◀
                return self._width
            @width.setter
            def width(self, value):
                self._other = value
    """,
    )


def test_accessors_in_java(judge):
    judge(
        "source: accessors-assign-nothing",
        "java",
        """
        class Shape {
            private int area, width, asked;
            private int[] cells;
            public int getArea() {
                int width = 0;
                width++;
                { int area = 0; area = 2; }
                area = 1;◀
                this.width += 1;◀
                cells[0] = 1;◀
                int[] copy = new int[2];
                copy[asked] = 1;
                for (int asked = 0; asked < 1; asked++) { }
                return asked++;◀
            }
            public boolean isRound() { return area == 1; }
            public void getReady() { area = 0; }
            public int getMore(int by) { return area += by; }
            private int getNext() { return area++; }
            public String getName() { Shape.count++; return ""; }◀
        }
    """,
    )


def test_doc_comments_in_python(judge):
    judge(
        "source: [doc-comments, doc-tags], exempt: [toString]",
        "python",
        '''
        """The module's docstring is not the class's."""
        class Shape:◀
            def __init__(self):◀
                # Not a docstring.
                self._area = 1
            def grow(self, steps):
                'Any quotes will do, and there are no tags.'
                def inner(): pass
            def _helper(self):◀
                """ """
            def __str__(self): pass
            @property
            def width(self):
                """The width."""
            @width.setter
            def width(self, value): pass
        def loose():◀
            pass
    ''',
    )


def test_doc_comments_in_java(judge):
    judge(
        "source: doc-comments, exempt: [toString]",
        "java",
        """
        /** Not the class's. */
        package shapes;
        public class Shape {◀
            private static final int LIMIT = 4;
            /** The size. */
            private int width, height;
            private int area, volume;◀
            /* One star. */
            Shape() { }◀
            /** Grows. */
            // A remark between.
            @Deprecated
            void grow() { new Object() { int inner; void run() { } }; }
            @Deprecated /** After the annotation. */ void shrink() { }
            /**
             *
             */
            private void helper() { }◀
            public String toString() { return ""; }
        }
    """,
    )


def test_doc_tags_in_java(judge):
    messages = judge(
        "source: doc-tags",
        "java",
        """
        /** A shape. */
        class Shape {◀
            /** Only methods need tags. */
            Shape(int sides) { }
            /** @param steps how far */
            void grow(int steps, String... stepsLeft) { }◀
            /** Takes a size. @param width how wide */
            int resize(int size) { }◀
            /** @param int size how large
              * @return the old size */
            int scale(int size) { }
            /** Needs neither. */
            void reset() { }
            /** {@inheritDoc} */
            public boolean equals(Object other) { }
            /** {@return the area} */
            int getArea() { }
            int undocumented(int size) { }
            /** An inner class has its outer class's author. */
            class Corner { }
        }
        /** @author A. Student */
        class Other { }
    """,
    )
    assert all(tag in messages for tag in ("@author", "@param stepsLeft.", "@param size, @return"))


def test_empty_tags_in_java(judge):
    messages = judge(
        "source: [doc-comments, doc-tags]",
        "java",
        """
        /** A shape. @author */
        class Shape {◀
            /** Grows. @param steps, more -
              * @return */
            int grow(int steps, int more) { }◀
            /** @param size
              * @return */
            int resize(int size) { }◀
            /** @param size
              *     on the next line
              * @return {@code -1} */
            int scale(int size) { }
            /** @param name Name
              * @returns "--" */
            String rename(String name) { }
        }
        /** Other. @author @student */
        class Other { /** Mail. @author me@see.example */ class Inner { } }
    """,
    )
    assert "nothing after @param steps, @param more, @return." in messages
    assert "resize has only empty tags" in messages


def test_a_stray_comment_is_not_a_fields(judge):
    judge(
        "source: doc-comments",
        "java",
        """
        /** A shape. */
        class Shape {
            /** Draws it. */


            int area;◀
            /****** Instance variables ******/
            int sides;◀
            /** How far it is across. */

            int width;
            /** Who serves. */


            boolean isServing;
            /** The fields. */
            int[] fields;
        }
    """,
    )


def test_extra_classes_in_python(judge):
    helpers = {"corner.py": "class Corner: pass◀", "test_shape.py": "class TestShape(: broken"}
    judge(
        "source: no-extra-classes, exempt: [main]",
        "python",
        """
        import corner
        class Side: pass◀
        class Shape:
            text = "class Fake: pass"
            class Inner: pass◀
        if __name__ == "__main__":
            import test_shape
            class Demo: pass
    """,
        helpers,
    )


def test_extra_classes_in_java(judge):
    helpers = {"Corner.java": "class Corner { }◀", "ShapeTest.java": "class ShapeTest { Shape ("}
    judge(
        "source: no-extra-classes",
        "java",
        """
        interface Side { }◀
        class Shape {
            Corner corner; // class Fake { }
            Object kind = Shape.class, other = new Object() { };
            enum Kind { ROUND }◀
        }
    """,
        helpers,
    )


def test_a_misnamed_class_is_not_also_one_too_many(judge):
    judge("source: no-extra-classes", "python", "class Shap:\n    class Inner: pass◀")
    judge("source: no-extra-classes", "java", "class Shap { }")


def test_outside_libraries_in_python(judge):
    judge(
        "source: no-outside-libraries",
        "python",
        """
        from __future__ import annotations
        import os.path, yaml, corner
        from . import corner
        import numpy as np◀
        from pandas.io import json, sql◀
        class Shape:
            def grow(self):
                np.array(json, sql)
                import requests◀
                return "import scipy"
    """,
        {"corner.py": "SIDES = 2"},
    )


def test_outside_libraries_in_java(judge):
    judge(
        "source: no-outside-libraries",
        "java",
        """
        package edu.shapes;
        import java.util.*;
        import static javax.swing.JFrame.*;
        import edu.shapes.*;
        import parts.Corner;
        import org.junit.Test;◀
        // import org.apache.Commons;
        class Shape {
            com.google.gson.Gson json;◀
            java.util.Map.Entry<String, String> entry;
        }
    """,
        {"parts/Corner.java": "package parts; public class Corner { }"},
    )


def test_extra_files_in_python(judge):
    extras = {
        "a.py": "class A(parts.Part): pass",
        "b.py": "class B(A): pass",
        "tools.py": "def help(): pass◀",
        "test_shape.py": "def test(): pass",
    }
    judge(
        "source: no-extra-files, allow_subtypes_of: [Part]", "python", "class Shape: pass", extras
    )


def test_extra_files_in_java(judge):
    extras = {
        "A.java": "abstract class A implements Comparable<A>, parts.Part { }",
        "B.java": "class B extends A { }",
        "Tools.java": "class Tools implements Comparable<Part> { }◀",
        "Latest.java": "class Latest { }◀",
        "ShapeTest.java": "class ShapeTest { }",
        "package-info.java": "package parts;",
    }
    judge("source: no-extra-files, allow_subtypes_of: [Part]", "java", "class Shape { }", extras)
