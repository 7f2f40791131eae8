package io.throng.link.internal.jvm;

import io.throng.base.internal.memory.Hot;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.agrona.UnsafeApi;

/**
 * The offset of a class's last field, and for each job the offsets of its {@link Hot} references. All of an ArrayList's
 * references count as hot.
 */
@SuppressWarnings("ArrayRecordComponent")
record Layout(int lastOffset, long[][] hotOffsets) {
    private static final ClassValue<Layout> KNOWN = new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
            return compute(type);
        }
    };

    static Layout of(Class<?> type) {
        return KNOWN.get(type);
    }

    @SuppressWarnings("EnumOrdinal")
    long[] hotOffsets(Hot.Job job) {
        return hotOffsets[job.ordinal()];
    }

    private static Layout compute(Class<?> type) {
        List<Field> fields = Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(each -> Stream.of(each.getDeclaredFields()))
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .toList();
        return new Layout(
                (int) fields.stream()
                        .mapToLong(UnsafeApi::objectFieldOffset)
                        .max()
                        .orElse(0),
                Stream.of(Hot.Job.values())
                        .map(job -> fields.stream()
                                .filter(field -> isHot(field, job))
                                .mapToLong(UnsafeApi::objectFieldOffset)
                                .toArray())
                        .toArray(long[][]::new));
    }

    private static boolean isHot(Field field, Hot.Job job) {
        Hot mark = field.getAnnotation(Hot.class);
        return !field.getType().isPrimitive()
                && (field.getDeclaringClass() == ArrayList.class
                        || (mark != null && List.of(mark.value()).contains(job)));
    }
}
