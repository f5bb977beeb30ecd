import { Content, Portal, Root, Trigger } from '@radix-ui/react-dropdown-menu';
import type { ReactElement, ReactNode } from 'react';

export { Item as MenuItem, Separator as MenuSeparator } from '@radix-ui/react-dropdown-menu';

interface MenuProps {
  trigger: ReactElement;
  align?: 'start' | 'center' | 'end';
  className?: string;
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
  children: ReactNode;
}

/** Not modal, since locking the scroll would add a style element, which the content security policy refuses. */
export function Menu({ trigger, align = 'start', className = '', children, ...state }: MenuProps) {
  return (
    <Root modal={false} {...state}>
      <Trigger asChild>{trigger}</Trigger>
      <Portal>
        <Content className={`menu ${className}`} align={align} sideOffset={6} collisionPadding={8} loop>
          {children}
        </Content>
      </Portal>
    </Root>
  );
}
