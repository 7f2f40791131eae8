package io.throng.model;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Bounds a record's component: the elements of a list or a map, or the bytes of a string or a byte array.
 *
 * <pre>{@code
 * record Question(@Limit(200) String text, @Limit(6) List<@Limit(60) String> answers) {}
 * }</pre>
 *
 * Without it a list or a map holds up to 1,024 elements, and a string is bounded only by the size of the whole value.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE_USE)
public @interface Limit {
    int value();
}
