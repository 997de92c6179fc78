import { Badge, type BadgeProps, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import {
  GRADES,
  gradeName,
  isHidden,
  LETTERS,
  type Letter,
  type TargetGrade,
} from '#main/shared/grading/grade';
import { SwatchLegend } from '../map/legends';

/** A letter and its word; for null, `otherwise`. */
export function GradeBadge({
  letter,
  otherwise = 'Not graded',
  ...props
}: { letter: Letter | null | undefined; otherwise?: string } & BadgeProps): ReactElement {
  if (!letter)
    return (
      <Text span fz={11} c="dimmed" style={{ whiteSpace: 'nowrap' }}>
        {otherwise}
      </Text>
    );
  return (
    <Badge
      size="sm"
      radius="sm"
      tt="none"
      flex="none"
      miw={88}
      px={4}
      fz={11}
      color={GRADES[letter].colour}
      c={GRADES[letter].ink}
      {...props}
    >
      {gradeName(letter)}
    </Badge>
  );
}

/** A view's grade; dots while it is being graded. A part of a target cannot show that it is hidden. */
export function TargetBadge({
  graded,
  ...props
}: { graded: TargetGrade | null | undefined } & BadgeProps): ReactElement {
  if (graded?.grade && graded.partial && isHidden(graded))
    return <GradeBadge letter={null} otherwise="Seen in part" />;
  return <GradeBadge letter={graded?.grade} otherwise={graded ? undefined : '…'} {...props} />;
}

export function GradeLegend({ title }: { title: string }): ReactElement {
  return (
    <SwatchLegend
      title={title}
      entries={LETTERS.map((letter) => ({ label: gradeName(letter), colour: GRADES[letter].colour }))}
    />
  );
}
