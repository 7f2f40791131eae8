package io.throng.model.internal.memory;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a field whose object belongs to one connection, and is used on nearly every tick. A program that serves thousands of
 * connections follows these fields to find what to {@link Prefetch prefetch}. The mark changes nothing else.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Hot {}
