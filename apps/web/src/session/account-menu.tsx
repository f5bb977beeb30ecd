import { RadioGroup, RadioItem } from '@radix-ui/react-dropdown-menu';
import { useMutation } from '@tanstack/react-query';
import { Check, Coins, LogOut, Monitor, Moon, Smartphone, Sun, Users } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import { api } from '../api/client';
import { CopyField } from '../design/copy-field';
import { Dialog } from '../design/dialog';
import { Menu, MenuItem, MenuSeparator } from '../design/menu';
import { ErrorNotice } from '../design/states';
import { applyTheme, storedTheme, THEMES } from '../design/theme';
import { useAccount } from './account';

const THEME_OPTIONS = {
  system: [Monitor, 'Match the device'],
  light: [Sun, 'Light'],
  dark: [Moon, 'Dark'],
} as const;

export function AccountMenu() {
  const { name, role } = useAccount();
  const [theme, setTheme] = useState(storedTheme);
  const link = useMutation({ mutationFn: () => api.createSessionLink() });
  const signOut = useMutation({
    mutationFn: () => api.signOut(),
    onSettled: () => location.assign('/'),
  });
  const trigger = (
    <button className="avatar" aria-label={`Account of ${name}`}>
      {[...name][0]?.toUpperCase()}
    </button>
  );
  return (
    <>
      <Menu trigger={trigger} align="end">
        <div className="account">
          <bdi>{name}</bdi> <span className="badge">{role}</span>
        </div>
        <MenuSeparator />
        <RadioGroup value={theme}>
          {THEMES.map((option) => {
            const [Icon, label] = THEME_OPTIONS[option];
            const choose = () => {
              applyTheme(option);
              setTheme(option);
            };
            return (
              <RadioItem key={option} value={option} onSelect={choose}>
                <Icon aria-hidden /> {label} {option === theme && <Check className="end" aria-hidden />}
              </RadioItem>
            );
          })}
        </RadioGroup>
        <MenuSeparator />
        {role === 'admin' && (
          <>
            <MenuItem asChild>
              <Link to="/access">
                <Users aria-hidden /> People and invites
              </Link>
            </MenuItem>
            <MenuItem asChild>
              <Link to="/spend">
                <Coins aria-hidden /> Spend
              </Link>
            </MenuItem>
          </>
        )}
        <MenuItem onSelect={() => link.mutate()}>
          <Smartphone aria-hidden /> Use another device
        </MenuItem>
        <MenuItem onSelect={() => signOut.mutate()}>
          <LogOut aria-hidden /> Sign out
        </MenuItem>
      </Menu>
      {(link.data ?? link.error) && (
        <Dialog title="Use another device" onClose={link.reset}>
          <p className="soft">For seven days, this link signs in as you. Keep it to yourself.</p>
          <ErrorNotice error={link.error} />
          {link.data && <CopyField secret label="Your link" value={link.data.link} />}
        </Dialog>
      )}
    </>
  );
}
