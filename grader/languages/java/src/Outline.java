package levelgrader;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Describes compiled classes without running them. outline.py reads the result. */
final class Outline {
    private final Elements elements;
    private final Types types;
    private final Trees trees;
    private final List<Object> described = new ArrayList<>();
    private final Set<TypeElement> seen = new LinkedHashSet<>();

    private Outline(JavacTask task) {
        elements = task.getElements();
        types = task.getTypes();
        trees = Trees.instance(task);
    }

    /** The analysed classes, those nested in them and all their ancestors. */
    static List<Object> of(JavacTask task, Iterable<? extends Element> analysed) {
        Outline outline = new Outline(task);
        for (TypeElement type : ElementFilter.typesIn(analysed)) {
            outline.add(type);
        }
        return outline.described;
    }

    private void add(TypeElement type) {
        if (!seen.add(type)) {
            return;
        }
        List<Object> parents = new ArrayList<>();
        for (TypeMirror parent : types.directSupertypes(type.asType())) {
            parents.add(erased(parent));
            add((TypeElement) types.asElement(parent));
        }
        List<Object> methods = new ArrayList<>();
        for (Element member : type.getEnclosedElements()) {
            if (member instanceof ExecutableElement) {
                methods.add(method((ExecutableElement) member));
                // A result may be called through its interface, though its own class has no name.
                Element result = types.asElement(((ExecutableElement) member).getReturnType());
                if (result != null && result.getKind().isInterface()
                        && trees.getTree(type) != null) {
                    add((TypeElement) result);
                }
            } else if (member instanceof TypeElement && trees.getTree(member) != null) {
                add((TypeElement) member);
            }
        }
        described.add(Map.of(
                "name", erased(type.asType()),
                "modifiers", modifiers(type),
                "parents", parents,
                "methods", methods,
                "place", place(type)));
    }

    private Object method(ExecutableElement method) {
        List<Object> params = new ArrayList<>();
        for (Element param : method.getParameters()) {
            params.add(type(param.asType()));
        }
        boolean constructor = method.getKind() == ElementKind.CONSTRUCTOR;
        Element owner = method.getEnclosingElement();
        return Map.of(
                "name", method.getSimpleName().toString(),
                "modifiers", modifiers(method),
                "params", params,
                "returns", type(constructor ? owner.asType() : method.getReturnType()),
                "place", place(method));
    }

    /** The erased name, whether it is a variable, then type arguments or an array's component. */
    private List<Object> type(TypeMirror type) {
        if (type.getKind() == TypeKind.WILDCARD) {
            TypeMirror bound = ((WildcardType) type).getExtendsBound();
            return bound == null ? List.of("java.lang.Object", true) : type(bound);
        }
        boolean isVariable = type.getKind() == TypeKind.TYPEVAR;
        List<Object> parts = new ArrayList<>(List.of(erased(type), isVariable));
        if (type.getKind() == TypeKind.ARRAY) {
            parts.add(type(((ArrayType) type).getComponentType()));
        } else if (type.getKind() == TypeKind.DECLARED) {
            for (TypeMirror argument : ((DeclaredType) type).getTypeArguments()) {
                parts.add(type(argument));
            }
        }
        return parts;
    }

    /** The name that {@link Class#getTypeName} gives at run time. */
    private String erased(TypeMirror generic) {
        TypeMirror type = types.erasure(generic);
        switch (type.getKind()) {
            case ARRAY:
                return erased(((ArrayType) type).getComponentType()) + "[]";
            case DECLARED:
                return elements.getBinaryName((TypeElement) types.asElement(type)).toString();
            default:
                return type.getKind().name().toLowerCase(Locale.ROOT);
        }
    }

    private static List<Object> modifiers(Element element) {
        List<Object> names = new ArrayList<>();
        for (Modifier modifier : element.getModifiers()) {
            names.add(modifier.toString());
        }
        return names;
    }

    /** File and line, or nothing for what comes from the JDK. */
    private List<Object> place(Element element) {
        TreePath path = trees.getPath(element);
        if (path == null) {
            return List.of();
        }
        CompilationUnitTree unit = path.getCompilationUnit();
        Tree tree = path.getLeaf();
        if (tree instanceof MethodTree && ((MethodTree) tree).getReturnType() != null) {
            // A method starts at its annotations, which have lines of their own.
            tree = ((MethodTree) tree).getReturnType();
        }
        long offset = Math.max(0, trees.getSourcePositions().getStartPosition(unit, tree));
        return List.of(unit.getSourceFile().getName(), unit.getLineMap().getLineNumber(offset));
    }
}
