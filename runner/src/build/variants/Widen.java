package gainsay;

import com.sun.source.tree.*;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.*;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Widen FILE...: writes each source again with long in place of int, under arrays/ with its int arrays widened
 * too and under scalars/ without. Wherever an int is required, as by an index or a collection, the value is cast
 * back, so the copy differs from the original only where that overflows.
 */
public final class Widen extends TreePathScanner<Void, Void> {
    private static final Set<Tree.Kind> OVERFLOWING = new HashSet<>(
            Arrays.asList(Tree.Kind.PLUS, Tree.Kind.MINUS, Tree.Kind.MULTIPLY, Tree.Kind.LEFT_SHIFT));
    /** What is said of int below holds for short too. */
    private static final List<TypeKind> NARROW = Arrays.asList(TypeKind.INT, TypeKind.SHORT);

    private static JavacTask task;
    private static Trees trees;
    /** Names of the methods whose signature something else relies on. */
    private static final Set<String> PINNED = new HashSet<>();

    private final CompilationUnitTree unit;
    private final boolean arrays;
    private final Map<Integer, String> insertions = new HashMap<>();
    private final Set<Integer> removed = new HashSet<>();

    private Widen(CompilationUnitTree unit, boolean arrays) {
        this.unit = unit;
        this.arrays = arrays;
    }

    public static void main(String[] names) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        task = (JavacTask) compiler.getTask(
                null, files, null, Arrays.asList("-proc:none", "-cp", "."), null, files.getJavaFileObjects(names));
        trees = Trees.instance(task);
        Iterable<? extends CompilationUnitTree> units = task.parse();
        task.analyze();
        units.forEach(unit -> new Pins().scan(unit, null));
        for (CompilationUnitTree unit : units) {
            for (String level : new String[] {"arrays", "scalars"}) {
                Widen widen = new Widen(unit, level.equals("arrays"));
                widen.scan(new TreePath(unit), null);
                Path path = Paths.get(level, unit.getSourceFile().getName());
                Files.createDirectories(path.getParent());
                Files.write(path, widen.text().getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    private static final class Pins extends TreePathScanner<Void, Void> {
        @Override
        public Void visitMemberReference(MemberReferenceTree tree, Void none) {
            PINNED.add(name(trees.getElement(getCurrentPath())));
            return super.visitMemberReference(tree, none);
        }

        @Override
        public Void visitMethod(MethodTree tree, Void none) {
            ExecutableElement method = (ExecutableElement) trees.getElement(getCurrentPath());
            TypeElement owner = (TypeElement) method.getEnclosingElement();
            if (tree.getBody() == null || isOverloaded(method, owner)) {
                PINNED.add(name(method));
            }
            return super.visitMethod(tree, none);
        }

        private static boolean isOverloaded(ExecutableElement method, TypeElement type) {
            return namesakes(method, type).stream().anyMatch(other -> other != method)
                    || method.getKind() == ElementKind.METHOD
                            && task.getTypes().directSupertypes(type.asType()).stream()
                                    .anyMatch(up -> isOverloaded(method, (TypeElement) task.getTypes().asElement(up)));
        }
    }

    private static String name(Element method) {
        boolean isConstructor = method.getKind() == ElementKind.CONSTRUCTOR;
        return (isConstructor ? method.getEnclosingElement() : method).getSimpleName().toString();
    }

    /** The type's methods with this one's name and number of parameters. */
    private static List<ExecutableElement> namesakes(ExecutableElement method, Element type) {
        return type.getEnclosedElements().stream()
                .filter(other -> other instanceof ExecutableElement && other.getSimpleName() == method.getSimpleName())
                .map(other -> (ExecutableElement) other)
                .filter(other -> other.getParameters().size() == method.getParameters().size())
                .collect(Collectors.toList());
    }

    private static String signature(ExecutableElement method) {
        return method.getParameters().stream().map(each -> each.asType() + ",").collect(Collectors.joining());
    }

    /** Whether another overload takes long wherever this one's signature matches the pattern. */
    private static boolean hasTwin(ExecutableElement method, String pattern) {
        String wanted = signature(method).replaceAll(pattern, "long");
        return namesakes(method, method.getEnclosingElement()).stream()
                .anyMatch(other -> other != method && signature(other).equals(wanted));
    }

    /** Whether a variable, or a method's result, is an int that becomes a long. */
    private static boolean isWidened(Element element) {
        TreePath path = element == null ? null : trees.getPath(element);
        if (path == null || element.getEnclosingElement().getKind().name().equals("RECORD")) {
            return false;
        }
        Tree parent = path.getParentPath().getLeaf();
        if (parent instanceof LambdaExpressionTree
                || parent instanceof MethodTree && !isFree(element.getEnclosingElement())) {
            return false;
        }
        Tree leaf = path.getLeaf();
        Tree type = leaf instanceof MethodTree ? ((MethodTree) leaf).getReturnType()
                : leaf instanceof VariableTree ? ((VariableTree) leaf).getType() : null;
        return isInt(type) && trees.getSourcePositions().getEndPosition(path.getCompilationUnit(), type) > 0
                && (leaf instanceof VariableTree || isFree(element));
    }

    private static boolean isFree(Element method) {
        return !PINNED.contains(name(method)) && !method.getEnclosingElement().getKind().name().equals("RECORD");
    }

    private static boolean isInt(Tree type) {
        return type instanceof PrimitiveTypeTree && NARROW.contains(((PrimitiveTypeTree) type).getPrimitiveTypeKind());
    }

    private static boolean isInt(TypeMirror type) {
        return NARROW.contains(type.getKind());
    }

    private static boolean holdsLong(TypeMirror type) {
        return Arrays.asList(TypeKind.LONG, TypeKind.DOUBLE, TypeKind.FLOAT).contains(type.getKind());
    }

    private static TypeMirror typeOf(TreePath parent, Tree child) {
        return trees.getTypeMirror(new TreePath(parent, child));
    }

    @Override
    public Void scan(Tree tree, Void none) {
        if (tree == null || trees.getSourcePositions().getEndPosition(unit, tree) <= 0) {
            return super.scan(tree, none);
        }
        TreePath parent = getCurrentPath();
        TreePath path = new TreePath(parent, tree);
        TypeMirror type = trees.getTypeMirror(path);
        if (tree instanceof MethodTree && arrays && hasTwin((ExecutableElement) trees.getElement(path), "int(?=\\[)")) {
            // It would clash with the overload for long arrays, which serves in its place.
            replace(tree, "");
            return null;
        } else if (tree instanceof PrimitiveTypeTree) {
            if (isInt(tree) && becomesLong(parent)) {
                replace(tree, "long");
            }
        } else if (tree instanceof ExpressionTree && type != null && isInt(type)) {
            if (!(tree instanceof ParenthesizedTree || tree instanceof LiteralTree || takesLong(path))) {
                cast(tree, type.toString());
            }
            if (OVERFLOWING.contains(tree.getKind())) {
                cast(((BinaryTree) tree).getLeftOperand(), "long");
            }
        }
        return super.scan(tree, none);
    }

    /** Given the place where the word int stands. */
    private boolean becomesLong(TreePath place) {
        Tree tree = place.getLeaf();
        if (tree instanceof TypeCastTree) {
            return typeOf(place, ((TypeCastTree) tree).getExpression()).getKind() == TypeKind.LONG
                    || isInt(typeOf(place, ((TypeCastTree) tree).getExpression()));
        }
        return tree instanceof ArrayTypeTree || tree instanceof NewArrayTree ? arrays : isWidened(trees.getElement(place));
    }

    /** Whether a long may stand where this int expression does. */
    private boolean takesLong(TreePath path) {
        Tree tree = path.getLeaf();
        TreePath place = path.getParentPath();
        Tree parent = place.getLeaf();
        TypeMirror type = trees.getTypeMirror(place);
        if (parent instanceof ParenthesizedTree) {
            return takesLong(place);
        } else if (parent instanceof BinaryTree) {
            return parent.getKind() != Tree.Kind.UNSIGNED_RIGHT_SHIFT;
        } else if (parent instanceof TypeCastTree || parent instanceof CompoundAssignmentTree) {
            return type.getKind().isPrimitive() || type.toString().equals("java.lang.String");
        } else if (parent instanceof ConditionalExpressionTree) {
            return isInt(type) || holdsLong(type);
        } else if (parent instanceof VariableTree) {
            return holdsLong(type) || isWidened(trees.getElement(place));
        } else if (parent instanceof AssignmentTree) {
            Tree target = ((AssignmentTree) parent).getVariable();
            return tree == target || holdsLong(type) || isWidened(trees.getElement(new TreePath(place, target)))
                    || arrays && target instanceof ArrayAccessTree && isInt(type);
        } else if (parent instanceof NewArrayTree) {
            TypeMirror item = ((ArrayType) type).getComponentType();
            return !((NewArrayTree) parent).getDimensions().contains(tree)
                    && (holdsLong(item) || arrays && isInt(item));
        } else if (parent instanceof MethodInvocationTree) {
            return takesLong(place, ((MethodInvocationTree) parent).getArguments().indexOf(tree));
        } else if (parent instanceof NewClassTree) {
            return takesLong(place, ((NewClassTree) parent).getArguments().indexOf(tree));
        } else if (parent instanceof ReturnTree) {
            return returnsLong(place);
        } else if (parent instanceof LambdaExpressionTree) {
            // A cast is no statement, which the body of a lambda without a result must be.
            TypeElement kind = (TypeElement) task.getTypes().asElement(type);
            return ElementFilter.methodsIn(task.getElements().getAllMembers(kind)).stream().anyMatch(method ->
                    method.getModifiers().contains(Modifier.ABSTRACT) && method.getReturnType().getKind() == TypeKind.VOID);
        }
        return parent instanceof UnaryTree || parent instanceof ExpressionStatementTree;
    }

    private boolean takesLong(TreePath call, int position) {
        ExecutableElement method = (ExecutableElement) trees.getElement(call);
        Element parameter = method.getParameters().get(Math.min(position, method.getParameters().size() - 1));
        return holdsLong(parameter.asType()) || isWidened(parameter)
                || hasTwin(method, arrays ? "\\bint\\b" : "\\bint(?=,)")
                || name(method).equals("printf") || name(method).equals("format");
    }

    private static boolean returnsLong(TreePath place) {
        if (place.getLeaf() instanceof MethodTree) {
            ExecutableElement method = (ExecutableElement) trees.getElement(place);
            return holdsLong(method.getReturnType()) || isWidened(method);
        }
        return !(place.getLeaf() instanceof LambdaExpressionTree) && returnsLong(place.getParentPath());
    }

    private int start(Tree tree) {
        return (int) trees.getSourcePositions().getStartPosition(unit, tree);
    }

    private int end(Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }

    private void cast(Tree tree, String type) {
        insertions.merge(start(tree), "(" + type + ")(", String::concat);
        insertions.merge(end(tree), ")", (later, close) -> close + later);
    }

    private void replace(Tree tree, String text) {
        // Variables that are declared together share their type.
        if (!removed.contains(start(tree))) {
            insertions.merge(start(tree), text, String::concat);
        }
        for (int at = start(tree); at < end(tree); at++) {
            removed.add(at);
        }
    }

    private String text() throws IOException {
        CharSequence source = unit.getSourceFile().getCharContent(true);
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < source.length(); at++) {
            text.append(insertions.getOrDefault(at, ""));
            if (!removed.contains(at)) {
                text.append(source.charAt(at));
            }
        }
        return text.toString();
    }
}
