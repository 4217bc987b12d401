package org.wisard4j.table;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the components of records, public or not. */
final class Components {
    private static final ClassValue<List<Method>> ACCESSORS = new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
            List<Method> accessors = Stream.of(type.getRecordComponents())
                    .map(RecordComponent::getAccessor)
                    .toList();
            if (!accessors.stream().allMatch(Method::trySetAccessible)) {
                throw new IllegalArgumentException("the record " + type.getName()
                        + " cannot be read; make it public and export its package, or open that to org.wisard4j.core");
            }
            return accessors;
        }
    };

    private Components() {}

    /** In the order of their declaration. Each has its component's name. */
    static List<Method> accessors(Class<?> type) {
        return ACCESSORS.get(type);
    }

    static @Nullable Object read(Method accessor, Object row) {
        try {
            return accessor.invoke(row, (Object[]) null);
        } catch (InvocationTargetException | IllegalAccessException e) {
            throw new IllegalArgumentException("the record's " + accessor.getName() + "() failed", e);
        }
    }
}
