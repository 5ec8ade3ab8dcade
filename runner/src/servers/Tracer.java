package gainsay;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.function.UnaryOperator;
import jdk.internal.org.objectweb.asm.ClassReader;
import jdk.internal.org.objectweb.asm.ClassVisitor;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Label;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Opcodes;

/**
 * Rewrites a program's classes so that they count what they do, in the memory that trace.rs describes. It uses
 * the JDK's own copy of ASM. Calls go only around jumps and at a method's start, which keeps every frame valid.
 */
public final class Tracer implements UnaryOperator<byte[]>, Opcodes {
    private static final int COUNTERS = 8192;
    private static final int PAIRS = 1024;
    private static final int PAIRS_PER_SITE = 4;
    private static final int FIRST_PAIR = 8 + 4 * COUNTERS;
    private static final ByteBuffer MEMORY = map();

    private int sites;

    public static void reach(int site) {
        MEMORY.putInt(8 + 4 * site, MEMORY.getInt(8 + 4 * site) + 1);
    }

    public static void compare(int left, int right, int place) {
        compare((long) left, right, place);
    }

    /** Also does the work of the instruction LCMP. In the table's first half, the right one is a constant. */
    public static int compare(long left, long right, int place) {
        if (left != right) {
            int at = FIRST_PAIR + 16 * (place + (int) ((left ^ right) & (PAIRS_PER_SITE - 1)));
            MEMORY.putLong(at, right).putLong(at + 8, left);
        }
        return Long.compare(left, right);
    }

    @Override
    public byte[] apply(byte[] file) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        ClassVisitor rewriter = new ClassVisitor(ASM8, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
                return new Rewriter(super.visitMethod(access, name, type, generic, thrown));
            }
        };
        new ClassReader(file).accept(rewriter, 0);
        return writer.toByteArray();
    }

    private static ByteBuffer map() {
        try (RandomAccessFile file = new RandomAccessFile("/proc/self/fd/4", "rw")) {
            return file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, file.length()).order(ByteOrder.nativeOrder());
        } catch (IOException error) {
            throw new IllegalStateException(error);
        }
    }

    private final class Rewriter extends MethodVisitor {
        /** Whether the last instruction pushed a constant. */
        private boolean afterConstant;

        Rewriter(MethodVisitor next) {
            super(ASM8, next);
        }

        @Override
        public void visitCode() {
            super.visitCode();
            count();
        }

        @Override
        public void visitJumpInsn(int opcode, Label target) {
            if (opcode >= IF_ICMPEQ && opcode <= IF_ICMPLE) {
                super.visitInsn(DUP2);
                record("(III)V");
            }
            count();
            super.visitJumpInsn(opcode, target);
            if (opcode != GOTO) {
                count();
            }
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode == LCMP) {
                record("(JJI)I");
            } else {
                super.visitInsn(opcode);
            }
            afterConstant = opcode >= ICONST_M1 && opcode <= LCONST_1;
        }

        @Override
        public void visitIntInsn(int opcode, int operand) {
            super.visitIntInsn(opcode, operand);
            afterConstant = true;
        }

        @Override
        public void visitLdcInsn(Object value) {
            super.visitLdcInsn(value);
            afterConstant = true;
        }

        @Override
        public void visitVarInsn(int opcode, int variable) {
            super.visitVarInsn(opcode, variable);
            afterConstant = false;
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String type) {
            super.visitFieldInsn(opcode, owner, name, type);
            afterConstant = false;
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String type, boolean onInterface) {
            super.visitMethodInsn(opcode, owner, name, type, onInterface);
            afterConstant = false;
        }

        private void count() {
            call("reach", "(I)V", ++sites % COUNTERS);
        }

        private void record(String type) {
            call("compare", type, ++sites * PAIRS_PER_SITE % (PAIRS / 2) + (afterConstant ? 0 : PAIRS / 2));
        }

        private void call(String name, String type, int last) {
            super.visitIntInsn(SIPUSH, last);
            super.visitMethodInsn(INVOKESTATIC, "gainsay/Tracer", name, type, false);
        }
    }
}
